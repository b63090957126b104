import type { Options, OptionSpec, Reading } from '../../core/metric';

/** The name of the first band whose floor the value reaches. */
export function bandOf(
  value: number,
  bands: readonly (readonly [floor: number, name: string])[],
  lowest: string,
): string {
  return bands.find(([floor]) => value >= floor)?.[1] ?? lowest;
}

export const BINARY: OptionSpec = {
  label: 'Report 1 or 0, by the threshold',
  value: 0,
  min: 0,
  max: 1,
  isSwitch: true,
};

/** For a metric whose mean should lie well above what lets one row pass. Elsewhere the threshold is the target. */
export const meanTarget = (value: number): OptionSpec => ({ label: 'Target for the average', value, min: 0, max: 1 });

export function orBinary(value: number, { binary, threshold }: Options<'binary'>): Pick<Reading, 'value' | 'pass'> {
  const pass = value >= threshold;
  return { value: binary ? Number(pass) : value, pass };
}

/** Linear interpolation through `points`, flat beyond the ends. */
export function rescaled(value: number, points: readonly (readonly [from: number, to: number])[]): number {
  const next = points.findIndex(([from]) => from > value);
  const [low, high] = [points.at(next < 0 ? -1 : Math.max(0, next - 1)), points.at(next)];
  if (!low || !high || low === high) return low?.[1] ?? value;
  return low[1] + ((value - low[0]) / (high[0] - low[0])) * (high[1] - low[1]);
}
