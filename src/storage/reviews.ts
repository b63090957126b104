import { teamsPart, type NamedOpinion, type Opinion, type Review } from '../core/review';
import { database, under, write } from './database';
import { announce } from './tab-messages';
import { existingRun } from './runs';

export type ReviewKey = Pick<Review, 'runId' | 'row' | 'metric'>;
export interface ReviewChange extends Partial<Opinion>, Partial<Pick<Review, 'drawn'>> {
  /** Whose opinion it changes, if not the unnamed reviewer's. */
  reviewer?: string;
  /** The verdict that ends a disagreement. */
  settles?: boolean;
}

export const getReviews = async (runId: string): Promise<Review[]> =>
  (await database()).getAll('reviews', under(runId));

/** Verdicts on other claims stay, and a row that was once drawn at random stays in the random sample. */
export function changedReview(key: ReviewKey, earlier: Review | undefined, change: ReviewChange): Review {
  const { reviewer, settles, drawn = 'chosen', ...opinion } = change;
  const review: Review = {
    ...key,
    comment: '',
    claims: {},
    ...earlier,
    drawn: earlier?.drawn === 'random' ? 'random' : drawn,
  };
  // A change outranks all that came before it, even from a machine whose clock is ahead.
  const times = [review.settled?.at ?? 0, ...(review.named ?? []).flatMap(({ changedAt }) => Object.values(changedAt))];
  const at = Math.max(Date.now(), ...times.map((time) => time + 1));
  if (settles !== undefined) return { ...review, settled: { good: settles, at } };
  const { claims = {}, ...own } = opinion;
  if (!reviewer) return { ...review, ...own, claims: { ...review.claims, ...claims } };
  const changedAt = Object.fromEntries([...Object.keys(own), ...Object.keys(claims)].map((part) => [part, at]));
  const named: NamedOpinion = { name: reviewer, comment: '', ...own, claims, changedAt };
  return { ...review, ...teamsPart(review, { named: [named] }) };
}

export async function changeReview(key: ReviewKey, change: ReviewChange): Promise<void> {
  await write(['runs', 'reviews'], async (tx) => {
    await existingRun(tx, key.runId);
    const earlier = await tx.objectStore('reviews').get([key.runId, key.row, key.metric]);
    await tx.objectStore('reviews').put(changedReview(key, earlier, change));
  });
  announce({ about: 'reviews', runId: key.runId });
}
