import { SUM_ERROR, type Summary } from '../../analysis/summary';
import { coverage } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import type { Setup } from '../../core/run';
import type { GateResult } from '../../export/build-outcome';
import { assignment, type Flags } from '../commands/flags';

export interface Gate {
  side: 'min' | 'max' | 'max-flagged';
  metric: string;
  bound: number;
  isPercentage: boolean;
}

export function parseGates(flags: Pick<Flags<'eval'>, Gate['side']>, { metrics }: Setup): Gate[] {
  return (['min', 'max', 'max-flagged'] as const).flatMap((side) =>
    (flags[side] ?? []).map((pair) => {
      const counts = side === 'max-flagged';
      const isPercentage = counts && /%\s*$/.test(pair);
      const [metric, bound] = assignment(
        side,
        isPercentage ? pair.replace(/%\s*$/, '') : pair,
        counts ? 'grounded=5%' : 'grounded=0.7',
      );
      if (!metrics.some(({ id }) => id === metric))
        throw new InputError(`--${side} names ${metric}, which is not among --metrics.`);
      if (counts && (bound < 0 || (isPercentage ? bound > 100 : !Number.isInteger(bound))))
        throw new InputError(`--${side} ${pair} must be a count of rows, such as 3, or a percentage, such as 5%.`);
      return { side, metric, bound, isPercentage };
    }),
  );
}

function onMean({ side, metric, bound }: Gate, { mean }: Partial<Summary>): [passed: boolean, finding: string] {
  const passed = mean !== undefined && (side === 'min' ? mean >= bound - SUM_ERROR : mean <= bound + SUM_ERROR);
  const found = mean === undefined ? 'nothing was scored' : `the mean is ${mean.toFixed(4)}`;
  return [passed, `${metric} must be at ${side === 'min' ? 'least' : 'most'} ${bound}, and ${found}.`];
}

function onFlags(
  { metric, bound, isPercentage }: Gate,
  { flagged = 0, scored = 0 }: Partial<Summary>,
  mayBeIdle: boolean,
): [passed: boolean, finding: string] {
  const amount = isPercentage ? (100 * flagged) / (scored || 1) : flagged;
  const passed = (scored > 0 || mayBeIdle) && amount <= bound + SUM_ERROR;
  const found = scored ? `${flagged} of ${scored} ${flagged === 1 ? 'is' : 'are'}` : 'nothing was scored';
  return [passed, `at most ${bound}${isPercentage ? '%' : ''} of the rows may be flagged on ${metric}, and ${found}.`];
}

/** `conditional` are the ids of rules whose condition no row need meet. Any other metric that scored nothing fails. */
export function checkGate(gate: Gate, summaries: readonly Summary[], conditional: readonly string[]): GateResult {
  const summary = summaries.find((one) => one.metric.id === gate.metric);
  const [passed, finding] = (gate.side === 'max-flagged' ? onFlags : onMean)(
    gate,
    summary ?? {},
    conditional.includes(gate.metric),
  );
  const gap = summary?.scored && summary.scored < summary.total ? ` Only ${coverage(summary)}.` : '';
  return {
    name: `${gate.side} ${gate.metric}`,
    passed,
    message: `Gate ${passed ? 'passed' : 'FAILED'}: ${finding}${gap}`,
  };
}
