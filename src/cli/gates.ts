import type { Summary } from '../analysis/summary';
import { coverage } from '../analysis/words';
import { InputError } from '../core/errors';
import type { Setup } from '../core/run';
import { assignment, type Flags } from './flags';

export interface Gate {
  side: 'min' | 'max';
  metric: string;
  bound: number;
}

export function parseGates(flags: Flags<'eval'>, { metrics }: Setup): Gate[] {
  return (['min', 'max'] as const).flatMap((side) =>
    (flags[side] ?? []).map((pair) => {
      const [metric, bound] = assignment(side, pair, 'grounded=0.7');
      if (!metrics.some(({ id }) => id === metric))
        throw new InputError(`--${side} names ${metric}, which is not among --metrics.`);
      return { side, metric, bound };
    }),
  );
}

/** Sums of decimals are not exact, and a mean that equals its bound should pass. */
const ROUNDING = 1e-9;

export function checkGate(
  { side, metric, bound }: Gate,
  summaries: readonly Summary[],
): { passed: boolean; message: string } {
  const summary = summaries.find((one) => one.metric.id === metric);
  const mean = summary?.mean;
  const passed = mean !== undefined && (side === 'min' ? mean >= bound - ROUNDING : mean <= bound + ROUNDING);
  const found = mean === undefined ? 'nothing was scored' : `the mean is ${mean.toFixed(4)}`;
  const gap = summary?.scored && summary.scored < summary.total ? ` Only ${coverage(summary)}.` : '';
  return {
    passed,
    message: `Gate ${passed ? 'passed' : 'FAILED'}: ${metric} must be at ${side === 'min' ? 'least' : 'most'} ${bound}, and ${found}.${gap}`,
  };
}
