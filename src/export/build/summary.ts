import { causesIn } from '../../analysis/causes';
import { fixesOf } from '../../analysis/fix-first';
import { summariseRun } from '../../analysis/summary';
import { verdictSentences } from '../../analysis/tally';
import { checksOf, verdictsOf, type Judgement } from '../../analysis/verdict';
import { count, figure, signed, span } from '../../analysis/wording';
import { at } from '../../core/lists';
import { briefsOf } from '../../core/score';
import { outgoing } from '../../text/safety/outgoing';
import { withoutOwnWords } from '../own-names';
import { plain, row as tableRow } from '../report/markdown';
import { rowInBrief, shownName } from '../row-faults';
import { gateMessage, UNFINISHED } from './gate-result';
import { metricNames, shownGates, type Outcome, type Showing } from './outcome';

const LISTED_ROWS = 10;

type Culprit = [row: number, metric?: string];

/** The rows to look at: those that newly fail or, with no baseline, those that are flagged or fail a gate. */
function culprits({ results: { run, rows }, baseline, gates }: Outcome, verdicts: readonly Judgement[]): Culprit[] {
  const givesVerdicts = checksOf(run.setup).deciding.length > 0;
  const flagged = baseline
    ? baseline.regressions.flatMap(({ difference, newlyFailing }) =>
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
  return [...flagged, ...blamed.filter(([row]) => !listed.has(row) && listed.add(row))];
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
  const changes = new Map(baseline?.regressions.map(({ difference }) => [difference.metric.id, difference]));
  const header = ['Metric', 'Mean', '95% range', 'Flagged', ...(baseline ? ['Change (95% range)'] : [])];
  const table = summaries.map(({ metric, mean, interval, flagged, scored, total }) => {
    const change = changes.get(metric.id);
    const moved = change?.count
      ? `${signed(change.mean)} (${span(change.interval, signed)})${change.direction ? `, ${change.direction}` : ''}`
      : 'not compared';
    return [
      out(nameOf(metric.id)),
      figure(mean),
      span(interval),
      `${count(flagged)} of ${count(scored)}${scored < total ? `; ${count(total - scored)} not scored` : ''}`,
      ...(baseline ? [moved] : []),
    ];
  });
  const rowLines = listed.slice(0, LISTED_ROWS).map(([index, metric]) => {
    const name = metric ? nameOf(metric) : 'not answered or not scored';
    if (!withText) return `- Row ${index + 1}, ${out(name)}`;
    const { id, about } = rowInBrief(at(rows, index), metric, showing);
    return `- **${out(id)}**, ${out(`${name}: ${about}`)}`;
  });
  const [fix] = withText ? fixesOf(run.topics ?? [], verdicts, samples) : [];
  const blocks = [
    `### Chambers: ${gates.some(({ passed }) => !passed) ? 'FAILED' : gates.length ? 'passed' : 'no gate was set'}`,
    out([...said.headline, ...said.asides].join(' ')),
    causes.length && `Causes: ${causes.join('; ')}.`,
    [...gates.map(gateMessage), ...(withText ? (baseline?.notes ?? []) : [])]
      .map((line) => `- ${out(line)}`)
      .join('\n'),
    [header, header.map(() => '---'), ...table].map(tableRow).join('\n'),
    listed.length &&
      `#### ${baseline ? 'Newly failing' : 'Flagged'}: ${count(listed.length)}${listed.length > LISTED_ROWS ? `, the first ${LISTED_ROWS}` : ''}`,
    rowLines.join('\n'),
    fix &&
      out(
        `Fix first: questions like “${shownName(at(samples, at(fix.bad, 0)), showing).question}” (${count(fix.bad.length)} of ${count(fix.total)} went wrong).`,
      ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
