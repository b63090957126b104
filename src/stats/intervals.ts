import { mean, sum } from '../core/lists';
import { weightOf, type Clusters } from './clusters';

export type Interval = [low: number, high: number];

const NORMAL_QUANTILE_95 = 1.959963984540054;
const SMALL_SAMPLE_T = [12.7062, 4.3027, 3.1824, 2.7764];

/** The 97.5% point of Student's t: Abramowitz and Stegun 26.7.5, which is within 0.001 from five degrees of freedom. */
export function tCritical(degrees: number): number {
  const terms = [
    (NORMAL_QUANTILE_95 ** 3 + NORMAL_QUANTILE_95) / 4,
    (5 * NORMAL_QUANTILE_95 ** 5 + 16 * NORMAL_QUANTILE_95 ** 3 + 3 * NORMAL_QUANTILE_95) / 96,
    (3 * NORMAL_QUANTILE_95 ** 7 +
      19 * NORMAL_QUANTILE_95 ** 5 +
      17 * NORMAL_QUANTILE_95 ** 3 -
      15 * NORMAL_QUANTILE_95) /
      384,
    (79 * NORMAL_QUANTILE_95 ** 9 +
      776 * NORMAL_QUANTILE_95 ** 7 +
      1482 * NORMAL_QUANTILE_95 ** 5 -
      1920 * NORMAL_QUANTILE_95 ** 3 -
      945 * NORMAL_QUANTILE_95) /
      92160,
  ];
  return (
    SMALL_SAMPLE_T[degrees - 1] ?? NORMAL_QUANTILE_95 + sum(terms.map((term, index) => term / degrees ** (index + 1)))
  );
}

/** Wilson's 95% interval for a share. */
export function wilson(successes: number, count: number): Interval {
  const [rate, pull] = [successes / count, NORMAL_QUANTILE_95 ** 2 / count];
  const half = NORMAL_QUANTILE_95 * Math.sqrt((rate * (1 - rate)) / count + pull / (4 * count));
  return [Math.max(0, (rate + pull / 2 - half) / (1 + pull)), Math.min(1, (rate + pull / 2 + half) / (1 + pull))];
}

export function tInterval(values: readonly number[], { size, degrees } = weightOf(values)): Interval {
  const centre = mean(values);
  const variance = sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
  const half = tCritical(degrees) * Math.sqrt(variance / size);
  return [centre - half, centre + half];
}

/**
 * A 95% interval for the mean of scores on a bounded scale; none for a single score or cluster.
 * Where all lie at the scale's ends, or all are equal, their spread says too little, and Wilson's interval is used.
 */
export function meanInterval(
  values: readonly number[],
  min: number,
  max: number,
  clusters?: Clusters,
): Interval | undefined {
  const weight = weightOf(values, clusters);
  if (weight.degrees < 1) return undefined;
  if (values.every((value) => value === min || value === max) || values.every((value) => value === values[0])) {
    const [low, high] = wilson(((mean(values) - min) / (max - min)) * weight.size, weight.size);
    return [min + low * (max - min), min + high * (max - min)];
  }
  const [low, high] = tInterval(values, weight);
  return [Math.max(min, low), Math.min(max, high)];
}
