import { clamp } from '../core/numbers';
import type { Confusion } from './agreement';
import { tCritical, type Interval } from './intervals';

/**
 * Prediction-powered inference (Angelopoulos et al., 2023): the flagged share of all rows, corrected by the checker's
 * mean error on a random sample that people reviewed. The sample is among the rows, so its part of the variance shrinks
 * as it nears all of them. Half a count in each cell (Agresti and Min, 2005) keeps a small, flawless sample from
 * claiming certainty.
 */
export function correctedRate(
  flagged: number,
  total: number,
  sample: Confusion,
): { rate: number; interval: Interval } | undefined {
  const { bothPass, bothFail, falseAlarms, misses } = sample;
  const size = bothPass + bothFail + falseAlarms + misses;
  if (size < 2) return undefined;
  const rate = clamp(flagged / total + (misses - falseAlarms) / size);
  const [up, down] = [(misses + 0.5) / (size + 2), (falseAlarms + 0.5) / (size + 2)];
  const smoothed = (rate * total + 2) / (total + 4);
  const variance = ((up + down - (up - down) ** 2) / size) * (1 - size / total) + (smoothed * (1 - smoothed)) / total;
  const half = tCritical(size - 1) * Math.sqrt(variance);
  return { rate, interval: [clamp(rate - half), clamp(rate + half)] };
}
