import { grouped, mean, sum } from '../core/lists';
import type { Clusters } from './clusters';
import { tCritical } from './intervals';

/** Fewer that all fall are too likely by chance, however small their spread. */
const FEWEST_FALLS = 4;

/** The paired t statistic. */
function tOf(values: readonly number[]): number {
  const centre = mean(values);
  return centre / Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1) / values.length);
}

/**
 * The cap on the falls under which their t statistic is highest: the one that equals Σx² / Σx of the capped values.
 * Those that it caps add as much to both sides of that equation, so only the smaller ones are summed.
 */
function bestCap(falls: readonly number[]): number {
  let [total, squares] = [0, 0];
  for (const fall of falls.toSorted((a, b) => a - b)) {
    if (total > 0 && squares / total <= fall) return squares / total;
    [total, squares] = [total + fall, squares + fall * fall];
  }
  return Infinity;
}

/**
 * Whether paired scores fell by more than chance, by a t test at 95% on the clusters' totals.
 * One large fall widens the spread, and so can hide many small ones from a plain test. Here the largest falls are capped
 * where that shows most, so that no further fall ever turns yes into no.
 */
export function fallsBeyondChance(falls: readonly number[], clusters: Clusters = []): boolean {
  const totals = [...grouped(falls, (_, index) => clusters[index] ?? index).values()].map(sum);
  if (totals.filter((total) => total > 0).length < FEWEST_FALLS || sum(totals) <= 0) return false;
  const cap = bestCap(totals);
  return tOf(totals.map((total) => Math.min(total, cap))) > tCritical(totals.length - 1);
}
