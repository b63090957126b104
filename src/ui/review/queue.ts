import type { Summary } from '../../analysis/summary';
import { labelOf, opinionOf, type Review } from '../../core/review';
import { valueOf, type Briefs } from '../../core/score';
import { rowOrder } from '../../evaluation/order';

/**
 * The scored rows that await review: at random if there is a seed, else the unlabelled ones nearest to the threshold, which teach the most.
 * A random queue asks again about rows that were picked by hand, or its sample would lack the doubtful ones.
 */
export function reviewQueue(
  rows: readonly Briefs[],
  { metric, threshold }: Summary,
  reviews: readonly Review[],
  seed?: number,
  reviewer = '',
): number[] {
  const settled = new Set(
    reviews.flatMap((review) =>
      review.metric === metric.id &&
      (seed === undefined
        ? (labelOf(review) ?? opinionOf(review, reviewer)?.good) !== undefined
        : review.drawn === 'random' && opinionOf(review, reviewer)?.good !== undefined)
        ? [review.row]
        : [],
    ),
  );
  const distance = (row: number): number => Math.abs((valueOf(rows[row]?.[metric.id]) ?? NaN) - threshold);
  const open = rowOrder(rows.length, seed ?? 0).filter((row) => !settled.has(row) && !Number.isNaN(distance(row)));
  return seed === undefined ? open.sort((a, b) => distance(a) - distance(b)) : open;
}
