import type { Summary } from '../../analysis/summary';
import type { Review } from '../../core/run';
import { valueOf, type Briefs } from '../../core/score';
import { rowOrder } from '../../evaluation/order';

/**
 * The scored rows that await review: at random if there is a seed, else the nearest to the threshold first.
 * A random queue asks again about rows that were picked by hand, or its sample would lack the doubtful ones.
 */
export function reviewQueue(
  rows: readonly Briefs[],
  { metric, threshold }: Summary,
  reviews: readonly Review[],
  seed?: number,
): number[] {
  const settled = new Set(
    reviews.flatMap((review) =>
      review.metric === metric.id && review.good !== undefined && (seed === undefined || review.drawn === 'random')
        ? [review.row]
        : [],
    ),
  );
  const distance = (row: number): number => Math.abs((valueOf(rows[row]?.[metric.id]) ?? NaN) - threshold);
  const open = rowOrder(rows.length, seed ?? 0).filter((row) => !settled.has(row) && !Number.isNaN(distance(row)));
  return seed === undefined ? open.sort((a, b) => distance(a) - distance(b)) : open;
}
