import { grouped, mean, sum } from '../core/lists';

/** What each value belongs to, such as its conversation. A value with none stands alone. */
export type Clusters = readonly (string | undefined)[];

export interface Weight {
  /** How many independent values would tell as much. */
  size: number;
  degrees: number;
}

/**
 * How much some values tell of their mean. The variance is the one that resampling whole clusters tends to,
 * worked out directly, so that it is the same each time and quick for a large run.
 */
export function weightOf(values: readonly number[], clusters: Clusters = []): Weight {
  const count = values.length;
  if (clusters.every((cluster) => cluster === undefined)) return { size: count, degrees: count - 1 };
  const groups = [...grouped(values, (_, index) => clusters[index] ?? index).values()];
  const [centre, degrees] = [mean(values), groups.length - 1];
  const alone = sum(values.map((value) => (value - centre) ** 2)) / (count - 1);
  const together =
    (sum(groups.map((group) => (sum(group) - centre * group.length) ** 2)) * groups.length) / degrees / count;
  const isFlat = values.every((value) => value === values[0]);
  return { size: isFlat ? groups.length : count / Math.max(1, together / alone), degrees };
}
