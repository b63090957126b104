import { compareRates } from '../../analysis/production/unpaired';
import { againstBaseline, rowsNamed, type Baseline, type Fall, type Release } from '../../analysis/regression';
import { failsAnew } from '../../analysis/versions/decision';
import { areUnpaired, movesBetween, type Moves } from '../../analysis/versions/moves';
import { figure, plural, signed, span } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { at } from '../../core/lists';
import { ruleId } from '../../core/rules';
import { extraColumns } from '../../core/sample';
import { rescored } from '../../evaluation/cells';
import type { GateResult } from '../../export/build/gate-result';
import { releaseOf, type Compared } from '../../export/report/comparison';
import { rowInBrief } from '../../export/row-faults';
import type { Results } from '../../export/tables';
import { readBundle } from '../../import/saved/bundle';
import { lackingColumns } from '../../metrics/rules/rule';
import type { Discretion } from '../../text/safety/outgoing';
import type { Flags } from '../commands/flags';
import { readSettingsFile } from '../input/data-file';
import { judgeGates } from './score-gates';
import { gapsBetween, rateGates } from './unpaired';

const LISTED_ROWS = 20;

/** The one run in a bundle. */
export const readRun = (path: string): Promise<Results> =>
  readSettingsFile(path, async (file) => {
    const entries = await readBundle(file);
    const runs = entries.flatMap((entry) => (entry.type === 'run' ? [entry.run] : []));
    const [run] = runs;
    const [dataset] = entries.flatMap((entry) =>
      entry.type === 'dataset' && entry.dataset.id === run?.datasetId ? [entry.dataset] : [],
    );
    if (!run || !dataset || runs.length > 1)
      throw new InputError(`It holds ${plural(runs.length, 'run')}. Give the bundle of one run.`);
    const rows = entries.flatMap((entry) =>
      entry.type === 'row' && entry.datasetId === dataset.id ? [{ sample: entry.sample, cells: {} }] : [],
    );
    for (const entry of entries) if (entry.type === 'cells') at(rows, entry.row).cells = entry.cells;
    return { dataset, run, rows, reviews: entries.flatMap((entry) => (entry.type === 'review' ? [entry.review] : [])) };
  });

/** The old run as the new one's thresholds would have flagged it. */
function atThresholdsOf({ run: { setup: wanted } }: Results, old: Results): Results {
  const thresholds = new Map(wanted.metrics.map(({ id, options }) => [id, options.threshold]));
  const metrics = old.run.setup.metrics.map((choice) => {
    const threshold = thresholds.get(choice.id);
    const isSame = threshold === undefined || threshold === choice.options.threshold;
    return isSame ? choice : { ...choice, options: { ...choice.options, threshold } };
  });
  if (metrics.every((choice, index) => choice === old.run.setup.metrics[index])) return old;
  const setup = { ...old.run.setup, metrics };
  const rows = old.rows.map(({ sample, cells }) => ({ sample, cells: rescored(cells, setup) }));
  return { ...old, run: { ...old.run, setup }, rows };
}

function fallGate({ worse, newlyFailing: rows }: Fall, isStrict: boolean): Omit<GateResult, 'name'> {
  const failing = plural(rows.length, 'newly failing row');
  if (worse)
    return {
      passed: false,
      rows,
      finding: `is worse ${worse === 'wholesale' ? 'in half of its rows or more' : 'by more than chance'}, with ${failing}.`,
    };
  return isStrict && rows.length
    ? { passed: false, rows, finding: `has ${failing}, and --strict allows none.` }
    : { passed: true, finding: `is no worse than chance could make it, with ${failing}.` };
}

function metricGates({ regressions }: Baseline, { run, previews }: Release, isStrict: boolean): GateResult[] {
  const columns = extraColumns(previews);
  const lacking = new Map(run.setup.rules?.map((rule) => [ruleId(rule), lackingColumns(rule, columns)]));
  return regressions.flatMap((one) => {
    const about = { name: 'METRIC against the baseline', metric: one.difference.metric.id };
    const details = lacking.get(about.metric);
    if (details?.length)
      return { ...about, passed: false, finding: 'cannot be vouched for: a column is missing.', details };
    const gate = { ...about, ...fallGate(one, isStrict) };
    // A blank metric has passed nothing. It is among the ways in which the runs do not match.
    return one.isBlank && gate.passed ? [] : gate;
  });
}

/** The gates on the rows themselves, whichever metrics there are. Each is listed only where it has a row to name. */
function rowGates(
  { answering, unanswered, unscored }: Baseline,
  { previews }: Release,
  isStrict: boolean,
): GateResult[] {
  const { newlyFailing: silent } = answering;
  const isChance = !answering.worse && !isStrict;
  const gates = [
    {
      name: 'every row has an answer',
      rows: unanswered,
      passed: false,
      finding: `${plural(unanswered.length, 'row')} got no answer, or only an error or a stock reply.`,
    },
    {
      name: 'every row has a score',
      rows: unscored,
      passed: false,
      finding: `${plural(unscored.length, 'row')} could not be scored.`,
    },
    {
      name: 'answered rows still are',
      rows: silent,
      passed: isChance,
      finding: `${plural(silent.length, 'row')} used to be answered, and now ${silent.length === 1 ? 'is' : 'are'} not${isChance ? ', which chance could explain' : ''}.`,
    },
  ];
  return gates.flatMap((gate) =>
    gate.rows.length ? { ...gate, details: [`See ${rowsNamed(previews, gate.rows)}.`] } : [],
  );
}

function matchGates({ gaps, isCompared }: Pick<Baseline, 'gaps' | 'isCompared'>, isAllowed: boolean): GateResult[] {
  if (!gaps.length) return [];
  const passed = isAllowed && isCompared;
  const finding = passed
    ? 'the runs do not match, which was allowed.'
    : `the runs do not match. Score the old answers again with today’s settings${isCompared ? ' or, to judge by what the runs share, add --allow-mismatch' : ''}.`;
  return [{ name: 'the runs match', passed, finding, details: gaps }];
}

const TRY_UNPAIRED = 'To compare the rates of different rows, such as two days’ logs, add --unpaired.';

/** A try that fails does not count as newly failing, unless its question broke. */
function allowingForTries(baseline: Baseline, { moves, isRepeated }: Moves): Baseline {
  const excused = moves.filter(
    ({ kind, after }) =>
      kind === 'unsteady' || kind === 'fixed' || (kind === 'unchanged' && after.outcome.grade === 'bad'),
  );
  const rows = new Set(isRepeated ? excused.flatMap((move) => (failsAnew(move) ? [] : move.after.rows)) : []);
  const without = <One extends Fall>(fall: One): One => ({
    ...fall,
    newlyFailing: fall.newlyFailing.filter((row) => !rows.has(row)),
  });
  return { ...baseline, regressions: baseline.regressions.map(without), answering: without(baseline.answering) };
}

/** Each metric may have fallen within chance, and the verdicts beyond it. */
const VERDICT_GATE: GateResult = {
  name: 'the verdicts hold',
  passed: false,
  finding: 'more questions broke than chance could explain.',
};

export interface Judged {
  /** Absent with `--unpaired`. */
  baseline?: Baseline;
  compared: Compared;
  gates: GateResult[];
  /** For the log. */
  lines: string[];
}

export function checkComparing({ strict, unpaired }: Flags<'compare'>): void {
  if (strict && unpaired) throw new InputError('--strict is about single rows, so it cannot go with --unpaired.');
}

/** It judges the rows as they are. Only what it has to say of them is masked. */
export function judgeAgainst(
  old: Results,
  current: Results,
  { strict = false, unpaired = false, 'allow-mismatch': isAllowed = false }: Flags<'compare'>,
  discretion: Discretion = {},
): Judged {
  const marked = atThresholdsOf(current, old);
  const [earlier, release] = [releaseOf(marked), releaseOf(current)];
  if (unpaired) {
    const rates = compareRates(earlier, release);
    const match = { gaps: gapsBetween(old.run, current.run), isCompared: rates.changes.length > 0 };
    const gates = [...rateGates(rates), ...matchGates(match, isAllowed), ...judgeGates(old.run, current.run)];
    return { compared: { old: marked, current, found: { rates } }, gates, lines: [] };
  }
  const moves = movesBetween(earlier, release);
  const compared = { old: marked, current, found: { moves } };
  if (!moves.shared) {
    const finding = `the runs share no rows. ${TRY_UNPAIRED}`;
    return { compared, gates: [{ name: 'the runs match', passed: false, finding }], lines: [] };
  }
  const baseline = allowingForTries(againstBaseline(earlier, release), moves);
  const { regressions, notes } = baseline;
  const gates = [
    ...metricGates(baseline, release, strict),
    ...rowGates(baseline, release, strict),
    ...matchGates(baseline, isAllowed),
    ...judgeGates(old.run, current.run),
  ];
  if (moves.direction === 'worse' && gates.every(({ passed }) => passed)) gates.push(VERDICT_GATE);
  const lines = regressions.flatMap(
    ({ difference: { metric, before, after, mean, interval, count }, newlyFailing }) => [
      `${metric.id}: ${figure(before)} to ${figure(after)}, a difference of ${signed(mean)} (95% range ${span(interval, signed)}) over ${plural(count, 'paired row')}`,
      ...newlyFailing.slice(0, LISTED_ROWS).map((index) => {
        const { id, about } = rowInBrief(at(current.rows, index), metric.id, discretion);
        return `  Newly fails: row ${id}. ${about}`;
      }),
      ...(newlyFailing.length > LISTED_ROWS ? [`  And ${newlyFailing.length - LISTED_ROWS} more.`] : []),
    ],
  );
  return { baseline, compared, gates, lines: [...lines, ...notes, ...(areUnpaired(moves) ? [TRY_UNPAIRED] : [])] };
}
