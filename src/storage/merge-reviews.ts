// The reviews and reviewers of a file that is being opened.
import { mergedReviews, opinionOf, underReviewers, withNote, type Opinion, type Review } from '../core/review';
import { NAMELESS } from '../core/review-migration';
import type { Reviewer } from '../core/reviewer';
import type { Roster } from './reviewers';

/** Verdicts without times cannot be put in order. The stored ones stand, and the comment says where the file differs. */
function withUndated(stored: Opinion, opened: Opinion): Opinion {
  const differs = (mine?: boolean, theirs?: boolean): boolean =>
    mine !== undefined && theirs !== undefined && mine !== theirs;
  const notes = [
    opened.comment,
    differs(stored.good, opened.good) && `[An opened file calls this answer ${opened.good ? 'good' : 'bad'}.]`,
    ...Object.entries(opened.claims).map(
      ([claim, agrees]) =>
        differs(stored.claims[Number(claim)], agrees) &&
        `[An opened file ${agrees ? 'agrees' : 'disagrees'} with the checker on claim ${Number(claim) + 1}.]`,
    ),
  ].filter((note): note is string => Boolean(note));
  const noted = notes.reduce(withNote, stored);
  return {
    ...opened,
    ...noted,
    ...(opened.good !== undefined && !('good' in stored.changedAt) && { good: opened.good }),
    claims: {
      ...Object.fromEntries(Object.entries(opened.claims).filter(([claim]) => !(claim in stored.changedAt))),
      ...stored.claims,
    },
    changedAt: { ...opened.changedAt, ...noted.changedAt },
  };
}

/** What is to be stored for a review in a file. Its reviewers are enrolled on the way. */
export async function takenIn(opened: Review, stored: Review | undefined, roster: Roster): Promise<Review> {
  const dated = opened.opinions.filter(({ reviewer }) => reviewer.id !== NAMELESS.id);
  for (const { reviewer } of dated) await roster.enrol(reviewer);
  const undated = opened.opinions.find((opinion) => !dated.includes(opinion));
  const nameless = undated && (await roster.filled('nameless'));
  const file = underReviewers({ ...opened, opinions: dated }, roster.present);
  const merged = stored ? mergedReviews(underReviewers(stored, roster.present), file) : file;
  if (!undated || !nameless) return merged;
  const earlier = opinionOf(merged, nameless);
  const opinion = earlier ? withUndated(earlier, undated) : { ...undated, reviewer: nameless };
  const others = { ...merged, opinions: merged.opinions.filter((one) => one !== earlier) };
  return mergedReviews(others, { ...merged, opinions: [opinion] });
}

/** A backup says who reviewed in its browser. They go on here, unless somebody else has begun. */
export async function takeInReviewer(reviewer: Reviewer, isOwn: boolean, roster: Roster): Promise<void> {
  await roster.enrol(reviewer);
  if (isOwn) await roster.filled('own', reviewer);
}
