// What a build shows of a run: JUnit XML, and a summary for a pull request.
import { fixesOf } from '../analysis/fix-first';
import type { Baseline } from '../analysis/regression';
import { summariseRun } from '../analysis/summary';
import { count, figure, leading, shortened, signed, span, verdict } from '../analysis/wording';
import { at } from '../core/lists';
import { briefsOf, type Score } from '../core/score';
import { withoutControls } from '../text/safety/control-characters';
import { evidenceLines } from './evidence-text';
import { plain, row as tableRow } from './report/markdown';
import type { ResultRow, Results } from './tables';

export interface GateResult {
  name: string;
  passed: boolean;
  message: string;
}

export interface Outcome {
  results: Results;
  gates: GateResult[];
  baseline?: Baseline;
  withText: boolean;
}

const LISTED_ROWS = 10;

/** The evidence that counts against a row. */
export function faultsIn({ sample }: ResultRow, score: Score | undefined): string[] {
  if (score?.status !== 'scored') return score ? [score.detail] : [];
  const against = score.evidence.filter((entry) =>
    entry.kind === 'claim' ? entry.probability < 0.5 : entry.kind === 'step' ? !entry.sound : entry.kind !== 'marker',
  );
  return evidenceLines({ ...score, evidence: against.length ? against : score.evidence }, sample);
}

const xml = (text: string): string =>
  withoutControls(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"\n]/g, (sign) => `&#${sign.charCodeAt(0)};`);

interface Case {
  name: string;
  end?: 'failure' | 'error' | 'skipped';
  message?: string;
}

function countsOf(cases: readonly Case[]): string {
  const ending = (end: Case['end']): number => cases.filter((one) => one.end === end).length;
  return `tests="${cases.length}" failures="${ending('failure')}" errors="${ending('error')}" skipped="${ending('skipped')}"`;
}

/** A suite for the gates, and one for each metric with a case for each row. */
export function asJunit({ results: { run, rows }, gates, withText }: Outcome): string {
  const ofMetric = (id: string): Case[] =>
    rows.map((row, index) => {
      const { sample, cells } = row;
      const score = cells[id]?.score;
      const name = withText
        ? [sample.id, shortened(sample.question ?? '', 100)].filter(Boolean).join(': ')
        : `Row ${index + 1}`;
      if (score?.status === 'scored' && score.pass) return { name };
      const end = score?.status === 'scored' ? 'failure' : score?.status === 'skipped' ? 'skipped' : 'error';
      return { name, end, message: withText ? faultsIn(row, score).join('\n') : '' };
    });
  const suites: [string, Case[]][] = [
    ['gates', gates.map(({ name, passed, message }) => ({ name, end: passed ? undefined : 'failure', message }))],
    ...run.setup.metrics.map(({ id }): [string, Case[]] => [id, ofMetric(id)]),
  ];
  const lines = suites
    .filter(([, cases]) => cases.length)
    .flatMap(([suite, cases]) => [
      `  <testsuite name="${xml(suite)}" ${countsOf(cases)}>`,
      ...cases.map(({ name, end, message = '' }) => {
        const inner = end ? `<${end} message="${xml(shortened(message, 200))}">${xml(message)}</${end}>` : '';
        return `    <testcase classname="${xml(suite)}" name="${xml(name)}">${inner}</testcase>`;
      }),
      '  </testsuite>',
    ]);
  const counts = countsOf(suites.flatMap(([, cases]) => cases));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="Chambers" ${counts}>`,
    ...lines,
    '</testsuites>',
    '',
  ].join('\n');
}

/** For each metric, the rows to look at: those that newly fail or, with no baseline, the flagged ones. */
function culprits({ results: { run, rows }, baseline }: Outcome): [metric: string, row: number][] {
  if (baseline)
    return baseline.regressions.flatMap(({ difference, newlyFailing }) =>
      newlyFailing.map((row): [string, number] => [difference.metric.id, row]),
    );
  return run.setup.metrics.flatMap(({ id }) =>
    rows.flatMap(({ cells: { [id]: cell } }, row): [string, number][] =>
      cell?.score.status === 'scored' && !cell.score.pass ? [[id, row]] : [],
    ),
  );
}

export function asSummary(outcome: Outcome): string {
  const { results, gates, baseline, withText } = outcome;
  const { run, rows } = results;
  const briefs = rows.map(({ cells }) => briefsOf(cells));
  const summaries = summariseRun(
    briefs,
    run.setup,
    rows.map(({ sample }) => sample),
  );
  const [lead, listed] = [leading(summaries), culprits(outcome)];
  const header = ['Metric', 'Mean', '95% range', 'Flagged', ...(baseline ? ['Change (95% range)'] : [])];
  const table = summaries.map(({ metric, mean, interval, flagged, scored }) => {
    const change = baseline?.regressions.find(({ difference }) => difference.metric.id === metric.id)?.difference;
    const moved = change?.count
      ? `${signed(change.mean)} (${span(change.interval, signed)})${change.direction ? `, ${change.direction}` : ''}`
      : 'not compared';
    return [
      plain(metric.id),
      figure(mean),
      span(interval),
      `${count(flagged)} of ${count(scored)}`,
      ...(baseline ? [moved] : []),
    ];
  });
  const rowLines = listed.slice(0, LISTED_ROWS).map(([id, index]) => {
    const row = at(rows, index);
    const [fault = ''] = faultsIn(row, row.cells[id]?.score);
    return withText
      ? `- **${plain(row.sample.id)}**, ${plain(`${id}: ${shortened(row.sample.question ?? '', 100)} ${shortened(fault, 200)}`)}`
      : `- Row ${index + 1}, ${plain(id)}`;
  });
  const [fix] = withText ? fixesOf(run.topics ?? [], briefs, summaries) : [];
  const blocks = [
    `### Chambers: ${gates.some(({ passed }) => !passed) ? 'FAILED' : gates.length ? 'passed' : 'no gate was set'}`,
    lead && withText && plain(verdict(lead)),
    [...gates.map(({ message }) => message), ...(withText ? (baseline?.notes ?? []) : [])]
      .map((line) => `- ${plain(line)}`)
      .join('\n'),
    [header, header.map(() => '---'), ...table].map(tableRow).join('\n'),
    listed.length &&
      `#### ${baseline ? 'Newly failing' : 'Flagged'}: ${count(listed.length)}${listed.length > LISTED_ROWS ? `, the first ${LISTED_ROWS}` : ''}`,
    rowLines.join('\n'),
    fix && plain(`Fix first: ${fix.name} (${count(fix.flagged.length)} of ${count(fix.total)} flagged).`),
  ];
  return withoutControls(`${blocks.filter(Boolean).join('\n\n')}\n`);
}
