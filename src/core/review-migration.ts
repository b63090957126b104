// Reviews as database 2 and bundle 1 hold them, where a reviewer was only a name. Both migrations use this, so it never changes.
import type { Handout, Opinion, Review } from './review';
import { nameKey, type Reviewer } from './reviewer';

type Said = Pick<Opinion, 'good' | 'claims' | 'comment'>;

/** Its own verdict, claims and comment are those of whoever gave no name, and have no times. */
export interface ReviewByNames extends Omit<Review, 'opinions'>, Said {
  named?: (Said & Pick<Opinion, 'changedAt'> & { name: string })[];
}

export type HandoutByName = Omit<Handout, 'reviewer'> & { reviewer: string };

/** Stands for whoever gave no name, until the store puts a reviewer of its own in the place. */
export const NAMELESS: Reviewer = { id: 'nameless', name: '', namedAt: 0, otherIds: [] };

/** A name gives the same id everywhere, so a file that was out during the upgrade comes back to its reviewer. */
const reviewerNamed = (name: string): Reviewer => ({ id: `named ${nameKey(name)}`, name, namedAt: 1, otherIds: [] });

export function migratedReview(old: ReviewByNames, nameless = NAMELESS): Review {
  const { good, claims, comment, named = [], ...rest } = old;
  const parts = [...(good === undefined ? [] : ['good']), ...(comment ? ['comment'] : []), ...Object.keys(claims)];
  const opinions: Opinion[] = named.map(({ name, ...said }) => ({ reviewer: reviewerNamed(name), ...said }));
  if (parts.length) {
    const changedAt = Object.fromEntries(parts.map((part) => [part, 0]));
    opinions.push({ reviewer: nameless, ...(good !== undefined && { good }), claims, comment, changedAt });
  }
  return { ...rest, opinions: opinions.sort((a, b) => (a.reviewer.id < b.reviewer.id ? -1 : 1)) };
}

export const migratedHandout = (old: HandoutByName): Handout => ({ ...old, reviewer: reviewerNamed(old.reviewer) });
