import { lastChangeOf, mergedReviews, opinionOf, type Handout, type Opinion, type Review } from '../core/review';
import type { Reviewer } from '../core/reviewer';
import { database, under, write } from './database';
import { Roster } from './reviewers';
import { announce } from './tab-messages';
import { existingRun } from './runs';

export type ReviewKey = Pick<Review, 'runId' | 'row' | 'metric'>;

/** A part that is given as `undefined` is cleared. */
export interface ReviewChange extends Partial<Pick<Opinion, 'good' | 'comment'> & Pick<Review, 'drawn'>> {
  claims?: Record<number, boolean | undefined>;
  /** The verdict that ends a disagreement. */
  settles?: boolean;
}

export const getReviews = async (runId: string): Promise<Review[]> =>
  (await database()).getAll('reviews', under(runId));

/** The change that takes back all that an opinion says. */
export const clearing = ({ claims }: Opinion): ReviewChange => ({
  good: undefined,
  comment: '',
  claims: Object.fromEntries(Object.keys(claims).map((claim) => [claim, undefined])),
});

/** Verdicts on other claims stay, and a row that was once drawn at random stays in the random sample. */
export function changedReview(
  key: ReviewKey,
  earlier: Review | undefined,
  change: ReviewChange,
  reviewer: Reviewer,
): Review {
  const { settles, drawn = 'chosen', claims = {}, ...said } = change;
  const review = earlier ?? { ...key, drawn, opinions: [] };
  // A change outranks all that came before it, even from a machine whose clock is ahead.
  const at = Math.max(Date.now(), lastChangeOf(review) + 1);
  if ('settles' in change) return { ...review, settled: { ...(settles !== undefined && { good: settles }), at } };
  const opinion: Opinion = {
    reviewer: opinionOf(review, reviewer)?.reviewer ?? reviewer,
    ...(said.good !== undefined && { good: said.good }),
    comment: said.comment ?? '',
    claims: Object.fromEntries(
      Object.entries(claims).filter(([, agrees]) => agrees !== undefined),
    ) as Opinion['claims'],
    changedAt: Object.fromEntries([...Object.keys(said), ...Object.keys(claims)].map((part) => [part, at])),
  };
  return mergedReviews(review, { ...key, drawn, opinions: [opinion] });
}

/**
 * Changes the opinions of a hand-out's reviewer, or else of whoever reviews in this browser. If nobody does yet, that
 * is `newcomer` from now on.
 */
export async function changeReviews(
  runId: string,
  changes: readonly (Omit<ReviewKey, 'runId'> & { change: ReviewChange })[],
  newcomer?: Reviewer,
): Promise<void> {
  const isNew = await write(['runs', 'reviews', 'reviewers', 'settings'], async (tx) => {
    const [{ handout }, roster] = [await existingRun(tx, runId), await Roster.of(tx)];
    const known = roster.all.length;
    const reviewer = await (handout ? roster.enrol(handout.reviewer) : roster.filled('own', newcomer));
    for (const { row, metric, change } of changes) {
      const earlier = await tx.objectStore('reviews').get([runId, row, metric]);
      await tx.objectStore('reviews').put(changedReview({ runId, row, metric }, earlier, change, reviewer));
    }
    return roster.all.length > known;
  });
  announce(isNew ? { about: 'reviewers' } : { about: 'reviews', runId });
}

/** Notes who was given which rows, so that the next sample passes them over. */
export async function recordHandout(handout: Handout): Promise<void> {
  await write(['runs'], async (tx) => {
    const { handedOut = [], ...run } = await existingRun(tx, handout.runId);
    const isRepeat = ({ reviewer, metric, rows }: Handout): boolean =>
      reviewer.id === handout.reviewer.id && metric === handout.metric && rows.join() === handout.rows.join();
    await tx.objectStore('runs').put({ ...run, handedOut: [...handedOut.filter((one) => !isRepeat(one)), handout] });
  });
  announce({ about: 'lists' });
}
