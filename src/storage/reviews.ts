import type { Review } from '../core/run';
import { database, under, write } from './database';
import { announce } from './news';
import { existingRun } from './runs';

export type ReviewKey = Pick<Review, 'runId' | 'row' | 'metric'>;
export type ReviewChange = Partial<Omit<Review, keyof ReviewKey>>;

export const getReviews = async (runId: string): Promise<Review[]> =>
  (await database()).getAll('reviews', under(runId));

/** Verdicts on other claims stay, and a row that was once drawn at random stays in the random sample. */
export function changedReview(key: ReviewKey, earlier: Review | undefined, change: ReviewChange): Review {
  const drawn = earlier?.drawn === 'random' ? 'random' : (change.drawn ?? 'chosen');
  return { ...key, comment: '', ...earlier, ...change, claims: { ...earlier?.claims, ...change.claims }, drawn };
}

export async function changeReview(key: ReviewKey, change: ReviewChange): Promise<void> {
  await write(['runs', 'reviews'], async (tx) => {
    await existingRun(tx, key.runId);
    const earlier = await tx.objectStore('reviews').get([key.runId, key.row, key.metric]);
    await tx.objectStore('reviews').put(changedReview(key, earlier, change));
  });
  announce({ about: 'reviews', runId: key.runId });
}
