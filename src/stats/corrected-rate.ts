import { clamp } from '../core/numbers';
import type { Confusion } from './agreement';
import { tCritical, type Interval } from './intervals';

/** Fewer reviews tell next to nothing, unless they are of all the rows. */
export const FEWEST_REVIEWS = 10;

/**
 * Prediction-powered inference (Angelopoulos et al., 2023): the flagged share of all rows, corrected by the checker's
 * mean error on a random sample that people reviewed. The sample is among the rows, so its part of the variance shrinks
 * as it nears all of them. Half a count in each cell (Agresti and Min, 2005) keeps a small, flawless sample from
 * claiming certainty. Whatever the estimate, rows that people have confirmed are what they said.
 */
export function correctedRate(
  flagged: number,
  total: number,
  sample: Confusion,
  confirmed = { bad: sample.bothFail + sample.misses, good: sample.bothPass + sample.falseAlarms },
): { rate: number; interval: Interval } | undefined {
  const { bothPass, bothFail, falseAlarms, misses } = sample;
  const size = bothPass + bothFail + falseAlarms + misses;
  if (size < Math.max(2, Math.min(FEWEST_REVIEWS, total))) return undefined;
  const possible = (rate: number): number => clamp(rate, confirmed.bad / total, 1 - confirmed.good / total);
  const rate = possible(flagged / total + (misses - falseAlarms) / size);
  const [up, down] = [(misses + 0.5) / (size + 2), (falseAlarms + 0.5) / (size + 2)];
  const smoothed = (rate * total + 2) / (total + 4);
  const variance = ((up + down - (up - down) ** 2) / size) * (1 - size / total) + (smoothed * (1 - smoothed)) / total;
  const half = tCritical(size - 1) * Math.sqrt(variance);
  return { rate, interval: [possible(rate - half), possible(rate + half)] };
}
