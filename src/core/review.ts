import { grouped } from './lists';
import { isSamePerson, type Reviewer } from './reviewer';

/** What one person says of one row on one metric. It never changes a score. */
export interface Opinion {
  reviewer: Reviewer;
  /** Whether the person finds the answer acceptable on this metric. Absent if they gave no verdict, or cleared it. */
  good?: boolean;
  /** By a claim's position in the evidence: whether the person agrees with its verdict. */
  claims: Record<number, boolean>;
  comment: string;
  /**
   * When each part was last changed: `good`, `comment`, or a claim's position. In a merge, the later change stands.
   * A part that was cleared keeps its time, so that an older file cannot bring it back.
   */
  changedAt: Record<string, number>;
}

/** All that people say of one row on one metric. */
export interface Review {
  runId: string;
  row: number;
  metric: string;
  /** Only reviews of rows that were drawn at random can estimate a rate. */
  drawn: 'random' | 'chosen';
  /** In the order of their reviewers' ids. */
  opinions: Opinion[];
  /** The verdict that ends a disagreement. One that was taken back has only its time. */
  settled?: { good?: boolean; at: number };
}

/** A sample of a run's rows, made for one reviewer. */
export interface Handout {
  runId: string;
  /** For each of its rows, the row in that run. */
  rows: number[];
  reviewer: Reviewer;
  metric: string;
  isBlind: boolean;
  /** Set where its reviews were made in another browser, and wait here for their run. */
  isReturned?: boolean;
}

export const rowsHandedOut = (handouts: readonly Handout[] | undefined, metric: string): number[] =>
  (handouts ?? []).flatMap((handout) => (handout.metric === metric ? handout.rows : []));

export const opinionOf = (review: Review | undefined, reviewer: Reviewer): Opinion | undefined =>
  review?.opinions.find((opinion) => isSamePerson(opinion.reviewer, reviewer));

export const saysAnything = ({ good, comment, claims }: Opinion): boolean =>
  good !== undefined || comment !== '' || Object.keys(claims).length > 0;

export const opinionsIn = (review: Review): Opinion[] => review.opinions.filter(saysAnything);

const verdictsIn = ({ opinions }: Review): Set<boolean> => new Set(opinions.flatMap(({ good }) => good ?? []));

export const hasVerdict = (review: Review): boolean => verdictsIn(review).size > 0;

/** A settlement holds until somebody gives a later verdict against it. */
export function settledAs({ settled, opinions }: Review): boolean | undefined {
  const isReopened =
    settled && opinions.some(({ good, changedAt }) => good === !settled.good && (changedAt.good ?? 0) > settled.at);
  return isReopened ? undefined : settled?.good;
}

export const peopleDiffer = (review: Review): boolean => verdictsIn(review).size > 1;

export const isDisputed = (review: Review): boolean => settledAs(review) === undefined && peopleDiffer(review);

/** The settled verdict, or else the one that all who gave any agree on. */
export const labelOf = (review: Review): boolean | undefined =>
  settledAs(review) ?? (isDisputed(review) ? undefined : [...verdictsIn(review)][0]);

export const commentsIn = ({ opinions }: Review): string =>
  opinions
    .flatMap(({ reviewer: { name }, comment }) => (comment ? [name ? `${name}: ${comment}` : comment] : []))
    .join(' / ');

export const lastChangeOf = ({ settled, opinions }: Review): number =>
  Math.max(settled?.at ?? 0, ...opinions.flatMap(({ changedAt }) => Object.values(changedAt)));

/** The later of two changes. Equal times are decided by the values, so the order of merging never matters. */
const isLater = (time: number, value: unknown, otherTime: number, other: unknown): boolean =>
  time === otherTime ? String(value) > String(other) : time > otherTime;

function laterParts(first: Opinion, second: Opinion): Opinion {
  const isClaim = (part: string): boolean => /^\d+$/.test(part);
  const partOf = (opinion: Opinion, part: string): unknown =>
    isClaim(part) ? opinion.claims[Number(part)] : opinion[part === 'good' ? part : 'comment'];
  const merged = structuredClone(first);
  for (const [part, time] of Object.entries(second.changedAt)) {
    const value = partOf(second, part);
    if (!isLater(time, value, first.changedAt[part] ?? -1, partOf(first, part))) continue;
    merged.changedAt[part] = time;
    const holder = isClaim(part) ? merged.claims : merged;
    if (value === undefined) Reflect.deleteProperty(holder, part);
    else Object.assign(holder, { [part]: value });
  }
  return merged;
}

const asOpinions = (opinions: readonly Opinion[], both: typeof laterParts): Opinion[] =>
  [...grouped(opinions, ({ reviewer }) => reviewer.id)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => own.reduce(both));

/** Two copies of a review as one. Any order, and any repeat, gives the same. */
export function mergedReviews(first: Review, second: Review): Review {
  const [mine, theirs] = [first.settled, second.settled];
  const settled =
    mine && theirs ? (isLater(theirs.at, theirs.good, mine.at, mine.good) ? theirs : mine) : (mine ?? theirs);
  return {
    ...first,
    drawn: second.drawn === 'random' ? 'random' : first.drawn,
    opinions: asOpinions([...first.opinions, ...second.opinions], laterParts),
    ...(settled && { settled }),
  };
}

/** An opinion whose comment also holds `note`. */
export function withNote(opinion: Opinion, note: string): Opinion {
  const { comment, changedAt } = opinion;
  if (comment.includes(note)) return opinion;
  return {
    ...opinion,
    comment: note.includes(comment) ? note : `${comment} / ${note}`,
    changedAt: { ...changedAt, comment: (changedAt.comment ?? 0) + 1 },
  };
}

/** A review under its reviewers' present records. Of two who have been joined, the later verdict stands and both comments stay. */
export function underReviewers(review: Review, present: (reviewer: Reviewer) => Reviewer): Review {
  const opinions = review.opinions.map((opinion) => ({ ...opinion, reviewer: present(opinion.reviewer) }));
  const joined = (first: Opinion, second: Opinion): Opinion =>
    [first.comment, second.comment].reduce(withNote, laterParts(first, second));
  return { ...review, opinions: asOpinions(opinions, joined) };
}
