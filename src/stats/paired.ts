import { mean } from '../core/lists';
import { weightOf, type Clusters } from './clusters';
import { tInterval, wilson, type Interval } from './intervals';

/** The mean of paired differences, with a 95% t interval. `range` is the width of the scores' scale. */
export function pairedDifference(
  differences: readonly number[],
  range: number,
  clusters?: Clusters,
): { mean: number; interval?: Interval; isReal: boolean } {
  const centre = mean(differences);
  const weight = weightOf(differences, clusters);
  if (weight.degrees < 1) return { mean: centre, isReal: false };
  // Equal differences have no spread. An unseen share of rows could still differ by the whole scale.
  const unseen = wilson(0, weight.size)[1] * range;
  const [low, high] = differences.every((value) => value === differences[0])
    ? [centre - unseen, centre + unseen]
    : tInterval(differences, weight);
  return { mean: centre, interval: [Math.max(-range, low), Math.min(range, high)], isReal: low > 0 || high < 0 };
}
