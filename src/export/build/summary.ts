import { fixesOf } from '../../analysis/fix-first';
import { summariseRun } from '../../analysis/summary';
import { count, figure, leading, signed, span, verdict } from '../../analysis/wording';
import { at } from '../../core/lists';
import { briefsOf } from '../../core/score';
import { outgoing } from '../../text/safety/outgoing';
import { plain, row as tableRow } from '../report/markdown';
import { rowInBrief } from '../row-faults';
import { gateMessage, UNFINISHED } from './gate-result';
import { metricNames, shownGates, type Outcome, type Showing } from './outcome';

const LISTED_ROWS = 10;

type Culprit = [row: number, metric?: string];

/** The rows to look at: those that newly fail or, with no baseline, those that are flagged or fail a gate. */
function culprits({ results: { run, rows }, baseline, gates }: Outcome): Culprit[] {
  const flagged = baseline
    ? baseline.regressions.flatMap(({ difference, newlyFailing }) =>
        newlyFailing.map((row): Culprit => [row, difference.metric.id]),
      )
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
  const summaries = summariseRun(
    briefs,
    run.setup,
    rows.map(({ sample }) => sample),
  );
  const [lead, listed] = [leading(summaries), culprits(outcome)];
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
  const [fix] = withText ? fixesOf(run.topics ?? [], briefs, summaries) : [];
  const blocks = [
    `### Chambers: ${gates.some(({ passed }) => !passed) ? 'FAILED' : gates.length ? 'passed' : 'no gate was set'}`,
    lead && withText && out(verdict(lead)),
    [...gates.map(gateMessage), ...(withText ? (baseline?.notes ?? []) : [])]
      .map((line) => `- ${out(line)}`)
      .join('\n'),
    [header, header.map(() => '---'), ...table].map(tableRow).join('\n'),
    listed.length &&
      `#### ${baseline ? 'Newly failing' : 'Flagged'}: ${count(listed.length)}${listed.length > LISTED_ROWS ? `, the first ${LISTED_ROWS}` : ''}`,
    rowLines.join('\n'),
    fix && out(`Fix first: ${fix.name} (${count(fix.flagged.length)} of ${count(fix.total)} flagged).`),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
