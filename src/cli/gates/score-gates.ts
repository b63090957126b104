import { isAtFault, isScored, lossesIn, standingIn, type RowAccount, type Standing } from '../../analysis/standing';
import { SUM_ERROR } from '../../analysis/summary';
import { count, plural } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { at, mean } from '../../core/lists';
import type { Scale } from '../../core/metric';
import type { Run, Setup } from '../../core/run';
import { metricOf } from '../../evaluation/plan';
import type { GateResult } from '../../export/build/gate-result';
import { assignment, type Flags } from '../commands/flags';

export interface Gate {
  side: 'min' | 'max' | 'max-flagged';
  metric: string;
  /** With the run's own threshold. */
  scale: Scale;
  bound: number;
  isPercentage: boolean;
  /** The percentage of the rows that must be answered and scored. */
  coverage: number;
}

export type Bounds = Pick<Flags<'eval'>, Gate['side'] | 'min-coverage'>;

/** Below this, a gate would speak for the rows that it did not see. */
const COVERAGE = '50%';

export function parseGates(flags: Bounds, setup: Setup): Gate[] {
  const { 'min-coverage': given = COVERAGE } = flags;
  const coverage = Number(/^(\d+(?:\.\d+)?)%$/.exec(given)?.[1]);
  if (!(coverage <= 100)) throw new InputError(`--min-coverage must be a percentage, such as 80%, not "${given}".`);
  const choices = new Map(setup.metrics.map((choice) => [choice.id, choice]));
  return (['min', 'max', 'max-flagged'] as const).flatMap((side) =>
    (flags[side] ?? []).map((pair) => {
      const counts = side === 'max-flagged';
      const isPercentage = counts && /%\s*$/.test(pair);
      const [metric, bound] = assignment(
        side,
        isPercentage ? pair.replace(/%\s*$/, '') : pair,
        counts ? 'grounded=5%' : 'grounded=0.7',
      );
      if (!choices.has(metric)) throw new InputError(`--${side} names ${metric}, which is not among --metrics.`);
      const { scale } = metricOf(setup, metric);
      if (counts && (bound < 0 || (isPercentage ? bound > 100 : !Number.isInteger(bound))))
        throw new InputError(`--${side} ${pair} must be a count of rows, such as 3, or a percentage, such as 5%.`);
      if (!counts && (bound < scale.min || bound > scale.max))
        throw new InputError(
          `--${side} ${pair} bounds the mean, which lies from ${scale.min} to ${scale.max}. To bound a number of rows, use --max-flagged.`,
        );
      const threshold = choices.get(metric)?.options.threshold ?? scale.threshold;
      return { side, metric, scale: { ...scale, threshold }, bound, isPercentage, coverage };
    }),
  );
}

type Finding = Pick<GateResult, 'passed' | 'finding'>;

const isCounted = (standing: Standing): boolean => isScored(standing) || standing.kind === 'lost';

/** A lost row takes the end of the scale that is worst for the gate. A refusal that may be wrong just passes, so that refusing never beats a good answer. */
function onMean({ side, bound, scale }: Gate, standings: readonly Standing[]): Finding {
  const values = standings.filter(isCounted).map((one) => (isScored(one) ? one.value : scale[side as 'min' | 'max']));
  const doubted = standings.filter((one) => one.kind === 'declined' && !one.isRight);
  const found = mean([...values, ...doubted.map(() => scale.threshold)]);
  const aside = doubted.length
    ? ` It takes ${plural(doubted.length, 'refusal')} for ${scale.threshold}; with the metric declined, right ones are left out.`
    : '';
  return {
    passed: side === 'min' ? found >= bound - SUM_ERROR : found <= bound + SUM_ERROR,
    finding: `must be at ${side === 'min' ? 'least' : 'most'} ${bound}, and the mean is ${found.toFixed(4)}.${aside}`,
  };
}

function onFlags({ bound, isPercentage }: Gate, standings: readonly Standing[]): Finding {
  const counted = standings.filter(isCounted);
  const { length: flagged } = counted.filter(isAtFault);
  return {
    passed: (isPercentage ? (100 * flagged) / counted.length : flagged) <= bound + SUM_ERROR,
    finding: `flags ${count(flagged)} of ${plural(counted.length, 'row')}, and may flag at most ${bound}${isPercentage ? '%' : ''}.`,
  };
}

/** `mayBeIdle` is for a rule whose condition no row need meet. */
export function checkGate(gate: Gate, accounts: readonly RowAccount[], mayBeIdle: boolean): GateResult {
  const { side, metric, scale, coverage } = gate;
  const standings = accounts.map((account) => standingIn(account, metric));
  const rowsWhere = (test: (standing: Standing, row: number) => boolean): number[] =>
    standings.flatMap((standing, row) => (test(standing, row) ? row : []));
  const counted = standings.filter(isCounted);
  const about = { name: `${side} METRIC`, metric };
  if (!counted.length && mayBeIdle) return { ...about, passed: true, finding: 'applies to no row.' };
  if (!counted.length) return { ...about, passed: false, finding: 'cannot be vouched for: nothing was scored.' };

  const { passed, finding } = (side === 'max-flagged' ? onFlags : onMean)(gate, standings);
  const losses = lossesIn(counted);
  // A refusal keeps nearly any rule, so its score vouches for nothing. Only `declined` itself is about refusals.
  const declines = (row: number): boolean => at(accounts, row).reply === 'declined' && scale.better !== 'neither';
  const due = rowsWhere(({ kind }) => kind !== 'exempt').length;
  const unseen = rowsWhere((standing, row) => standing.kind !== 'exempt' && (!isScored(standing) || declines(row)));
  const [seen, declining] = [due - unseen.length, unseen.filter(declines).length];
  const isCovered = 100 * seen >= coverage * due - SUM_ERROR;
  const sentences = [
    finding,
    losses && `Counted at their worst: ${losses}.`,
    unseen.length &&
      `Only ${count(seen)} of ${plural(due, 'row')} ${seen === 1 ? 'was' : 'were'} answered and scored${declining ? `; ${count(declining)} declined` : ''}.`,
    passed && !isCovered && `A gate needs ${coverage}% of them. If fewer are expected, lower --min-coverage.`,
  ];
  const rows = [...(passed ? [] : rowsWhere(isAtFault)), ...(isCovered ? [] : unseen)];
  return { ...about, passed: passed && isCovered, finding: sentences.filter(Boolean).join(' '), rows };
}

/** The scores of a judge that failed its check are for looking at, and can vouch for nothing. */
export const judgeGates = (...runs: Run[]): GateResult[] =>
  runs.some(({ models }) => models.judge?.failedCheck)
    ? [{ name: 'the judge is sound', passed: false, finding: 'the judge failed its check. Score with another judge.' }]
    : [];
