import type { Summary } from '../../analysis/summary';
import { isDisputed, labelOf, opinionOf, peopleDiffer, type Review } from '../../core/review';
import type { Reviewer } from '../../core/reviewer';
import { valueOf, type Briefs } from '../../core/score';
import { rowOrder } from '../../evaluation/order';

/** The rows to go through. It opens at `start`, and Back reaches those that the reviewer has done. */
export interface Queue {
  rows: number[];
  start: number;
}

const doneFirst = (done: number[], open: number[]): Queue => ({ rows: [...done, ...open], start: done.length });

/** The reviews that hold this reviewer's verdict, the earliest first. */
function judgedBy(reviewer: Reviewer, reviews: readonly Review[]): Review[] {
  const timeOf = (review: Review): number => opinionOf(review, reviewer)?.changedAt.good ?? 0;
  return reviews
    .filter((review) => opinionOf(review, reviewer)?.good !== undefined)
    .sort((a, b) => timeOf(a) - timeOf(b));
}

/** All the rows of a hand-out. `reviews` are those of one metric, here and below. */
export function handoutQueue(size: number, reviews: readonly Review[], reviewer: Reviewer): Queue {
  const done = new Set(judgedBy(reviewer, reviews).map(({ row }) => row));
  const rows = [...Array(size).keys()];
  return doneFirst(
    [...done],
    rows.filter((row) => !done.has(row)),
  );
}

/**
 * The disagreements, as files come back and verdicts change. New ones join the end of the `earlier` queue, and rows on which
 * people no longer differ leave it. Settled ones stay, for Back to reach.
 */
export function disputedQueue(reviews: readonly Review[], earlier: Queue = { rows: [], start: 0 }): Queue {
  const differing = new Set(reviews.filter(peopleDiffer).map(({ row }) => row));
  const staying = (rows: number[]): number[] => rows.filter((row) => differing.has(row));
  return {
    rows: [...new Set([...staying(earlier.rows), ...reviews.filter(isDisputed).map(({ row }) => row)])],
    start: staying(earlier.rows.slice(0, earlier.start)).length,
  };
}

/**
 * The scored rows: at random if there is a seed, else the unlabelled ones nearest to the threshold, which teach the most.
 * A random queue asks again about rows that were picked by hand, or its sample would lack the doubtful ones.
 * It puts the rows that were `handedOut` last, since a second verdict on a row does not make the sample larger.
 */
export function reviewQueue(
  rows: readonly Briefs[],
  { metric, threshold }: Summary,
  reviews: readonly Review[],
  reviewer: Reviewer,
  seed?: number,
  handedOut: ReadonlySet<number> = new Set(),
): Queue {
  const isRandom = seed !== undefined;
  const done = judgedBy(reviewer, reviews).flatMap(({ row, drawn }) => (!isRandom || drawn === 'random' ? [row] : []));
  const labelled = isRandom ? [] : reviews.flatMap((review) => (labelOf(review) === undefined ? [] : [review.row]));
  const closed = new Set([...done, ...labelled]);
  const distance = (row: number): number => Math.abs((valueOf(rows[row]?.[metric.id]) ?? NaN) - threshold);
  const open = rowOrder(rows.length, seed ?? 0).filter((row) => !closed.has(row) && !Number.isNaN(distance(row)));
  const rank = isRandom ? (row: number): number => Number(handedOut.has(row)) : distance;
  return doneFirst(
    done,
    open.sort((a, b) => rank(a) - rank(b)),
  );
}
