import { causesIn } from '../../analysis/causes';
import { fixesOf } from '../../analysis/fix-first';
import { summariseRun } from '../../analysis/summary';
import { verdictSentences } from '../../analysis/tally';
import { checksOf, verdictsOf, type Judgement } from '../../analysis/verdict';
import { failsAnew } from '../../analysis/versions/decision';
import { count, figure, span } from '../../analysis/wording';
import { at } from '../../core/lists';
import { briefsOf } from '../../core/score';
import { outgoing } from '../../text/safety/outgoing';
import { withoutOwnWords } from '../own-names';
import { comparisonContent } from '../report/comparison';
import { decisionBlocks, plain, row as tableRow, sectionBlocks, tableBlock } from '../report/markdown';
import { rowInBrief, shownName } from '../row-faults';
import { gateMessage, UNFINISHED } from './gate-result';
import { comparedIn, metricNames, shownGates, type Outcome, type Showing } from './outcome';

const LISTED_ROWS = 10;

/** How many questions are shown with both answers. */
const IN_FULL = { broken: 5, unsteady: 0, fixed: 0 };
/** GitHub refuses a comment of more than 65,536 characters. */
const LONGEST_QUESTIONS = 40_000;

/** A comparison's story, as the app and the report tell it. */
function storyOf(outcome: Outcome, showing: Showing) {
  const compared = comparedIn(outcome);
  if (!compared) return undefined;
  const told = (inFull: typeof IN_FULL) => {
    const { decision, sections, table } = comparisonContent(compared, showing, inFull);
    const questions = sections.flatMap((section) => sectionBlocks(section, '####'));
    return { decision: decisionBlocks(decision), questions, table: tableBlock(table) };
  };
  const story = told(IN_FULL);
  return story.questions.join().length > LONGEST_QUESTIONS ? told({ ...IN_FULL, broken: 0 }) : story;
}

type Culprit = [row: number, metric?: string];

/** The rows to look at, besides the broken ones: those that newly fail or, with no baseline, are flagged or fail a gate. */
function culprits(
  { results: { run, rows }, baseline, compared, gates }: Outcome,
  verdicts: readonly Judgement[],
): Culprit[] {
  const givesVerdicts = checksOf(run.setup).deciding.length > 0;
  const flagged = compared
    ? (baseline?.regressions ?? []).flatMap(({ difference, newlyFailing }) =>
        newlyFailing.map((row): Culprit => [row, difference.metric.id]),
      )
    : givesVerdicts
      ? verdicts.flatMap(({ flaggedBy: [id] }, row): Culprit[] => (id ? [[row, id]] : []))
      : run.setup.metrics.flatMap(({ id }) =>
          rows.flatMap(({ cells: { [id]: cell } }, row): Culprit[] =>
            cell?.score.status === 'scored' && !cell.score.pass ? [[row, id]] : [],
          ),
        );
  const listed = new Set(flagged.map(([row]) => row));
  const blamed = gates.flatMap(({ passed, metric, rows: some = [] }) =>
    passed ? [] : some.map((row): Culprit => [row, metric]),
  );
  const told = new Set(
    compared?.found.moves?.moves.flatMap((move) => (move.kind === 'broken' || failsAnew(move) ? move.after.rows : [])),
  );
  return [...flagged, ...blamed.filter(([row]) => !listed.has(row) && listed.add(row))].filter(
    ([row]) => !told.has(row),
  );
}

export const unfinishedSummary = (): string => `### Chambers: FAILED\n\n- ${gateMessage(UNFINISHED)}\n`;

export function asSummary(outcome: Outcome, showing: Showing): string {
  const [{ results, baseline }, { withText }] = [outcome, showing];
  const [{ run, rows }, gates, nameOf] = [results, shownGates(outcome, showing), metricNames(outcome, showing)];
  const out = (text: string): string => plain(outgoing(text, showing));
  const briefs = rows.map(({ cells }) => briefsOf(cells));
  const [samples, verdicts] = [rows.map(({ sample }) => sample), verdictsOf(briefs, run.setup)];
  const [summaries, listed] = [summariseRun(briefs, run.setup, samples), culprits(outcome, verdicts)];
  const said = verdictSentences(
    briefs,
    run.setup,
    samples,
    withText ? summaries : withoutOwnWords(summaries, run.setup),
  );
  const causes = causesIn(verdicts).map(({ title, rows: some }) => `${title.toLowerCase()}, ${count(some.length)}`);
  const story = storyOf(outcome, showing);
  const header = ['Metric', 'Mean', '95% range', 'Flagged'];
  const table = summaries.map(({ metric, mean, interval, flagged, scored, total }) => [
    out(nameOf(metric.id)),
    figure(mean),
    span(interval),
    `${count(flagged)} of ${count(scored)}${scored < total ? `; ${count(total - scored)} not scored` : ''}`,
  ]);
  const rowLines = listed.slice(0, LISTED_ROWS).map(([index, metric]) => {
    const name = metric ? nameOf(metric) : 'not answered or not scored';
    if (!withText) return `- Row ${index + 1}, ${out(name)}`;
    const { id, about } = rowInBrief(at(rows, index), metric, showing);
    return `- **${out(id)}**, ${out(`${name}: ${about}`)}`;
  });
  const [fix] = withText ? fixesOf(run.topics ?? [], verdicts, samples) : [];
  const blocks = [
    `### Chambers: ${gates.some(({ passed }) => !passed) ? 'FAILED' : gates.length ? 'passed' : 'no gate was set'}`,
    ...(story?.decision ?? []),
    out([...said.headline, ...said.asides].join(' ')),
    causes.length && `Causes: ${causes.join('; ')}.`,
    [...gates.map(gateMessage), ...(withText ? (baseline?.notes ?? []) : [])]
      .map((line) => `- ${out(line)}`)
      .join('\n'),
    ...(story?.questions ?? []),
    story?.table || [header, header.map(() => '---'), ...table].map(tableRow).join('\n'),
    listed.length &&
      `#### ${story ? 'Other rows that fail' : 'Flagged'}: ${count(listed.length)}${listed.length > LISTED_ROWS ? `, the first ${LISTED_ROWS}` : ''}`,
    rowLines.join('\n'),
    fix &&
      out(
        `Fix first: questions like “${shownName(at(samples, at(fix.bad, 0)), showing).question}” (${count(fix.bad.length)} of ${count(fix.total)} went wrong).`,
      ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
