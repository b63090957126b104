/** What one person says of one row on one metric. It never changes a score. */
export interface Opinion {
  /** Whether the person finds the answer acceptable on this metric. Absent if they judged only claims. */
  good?: boolean;
  /** By a claim's position in the evidence: whether the person agrees with its verdict. */
  claims: Record<number, boolean>;
  comment: string;
}

export interface NamedOpinion extends Opinion {
  name: string;
  /** When each part was last changed: `good`, `comment`, or a claim's position. In a merge, the later change stands. */
  changedAt: Record<string, number>;
}

/** All that people say of one row on one metric. Its own verdict, claims and comment are the unnamed reviewer's. */
export interface Review extends Opinion {
  runId: string;
  row: number;
  metric: string;
  /** Only reviews of rows that were drawn at random can estimate a rate. */
  drawn: 'random' | 'chosen';
  /** In the order of their names. */
  named?: NamedOpinion[];
  /** The verdict that ends a disagreement. */
  settled?: { good: boolean; at: number };
}

/** A run that is a sample of another, made for one reviewer. */
export interface Handout {
  runId: string;
  /** For each of its rows, the row in that run. */
  rows: number[];
  reviewer: string;
  metric: string;
  isBlind: boolean;
}

export const nameKey = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** The empty name is the unnamed reviewer's. */
export const opinionOf = (review: Review | undefined, name: string): Opinion | undefined =>
  nameKey(name) ? review?.named?.find((one) => nameKey(one.name) === nameKey(name)) : review;

export const opinionsIn = (review: Review): (Opinion & { name: string })[] =>
  [{ ...review, name: '' }, ...(review.named ?? [])].filter(
    ({ good, comment, claims }) => good !== undefined || comment || Object.keys(claims).length,
  );

const verdictsIn = (review: Review): Set<boolean> => new Set(opinionsIn(review).flatMap(({ good }) => good ?? []));

/** A settlement holds until somebody gives a later verdict against it. */
export function settledAs({ settled, named = [] }: Review): boolean | undefined {
  const isReopened =
    settled && named.some(({ good, changedAt }) => good === !settled.good && (changedAt.good ?? 0) > settled.at);
  return isReopened ? undefined : settled?.good;
}

export const isDisputed = (review: Review): boolean => settledAs(review) === undefined && verdictsIn(review).size > 1;

/** The settled verdict, or else the one that all who gave any agree on. */
export const labelOf = (review: Review): boolean | undefined =>
  settledAs(review) ?? (isDisputed(review) ? undefined : [...verdictsIn(review)][0]);

export const commentsIn = (review: Review): string =>
  opinionsIn(review)
    .flatMap(({ name, comment }) => (comment ? [name ? `${name}: ${comment}` : comment] : []))
    .join(' / ');

/** The later of two changes. Equal times are decided by the values, so the order of merging never matters. */
const isLater = (time: number, value: unknown, otherTime: number, other: unknown): boolean =>
  time === otherTime ? String(value) > String(other) : time > otherTime;

function bothOpinions(first: NamedOpinion, second: NamedOpinion): NamedOpinion {
  const partOf = (opinion: NamedOpinion, part: string): unknown =>
    part === 'good' || part === 'comment' ? opinion[part] : opinion.claims[Number(part)];
  const merged = structuredClone({ ...first, name: first.name < second.name ? first.name : second.name });
  for (const [part, time] of Object.entries(second.changedAt)) {
    const value = partOf(second, part);
    if (!isLater(time, value, first.changedAt[part] ?? -1, partOf(first, part))) continue;
    merged.changedAt[part] = time;
    Object.assign(part === 'good' || part === 'comment' ? merged : merged.claims, { [part]: value });
  }
  return merged;
}

/** The named opinions and the settlement of two copies of a review. Any order, and any repeat, gives the same. */
export function teamsPart(first: Partial<Review>, second: Partial<Review>): Pick<Review, 'named' | 'settled'> {
  const byName = new Map<string, NamedOpinion>();
  for (const opinion of [...(first.named ?? []), ...(second.named ?? [])]) {
    const earlier = byName.get(nameKey(opinion.name));
    byName.set(nameKey(opinion.name), earlier ? bothOpinions(earlier, opinion) : opinion);
  }
  const named = [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, opinion]) => opinion);
  const [mine, theirs] = [first.settled, second.settled];
  const settled =
    mine && theirs ? (isLater(theirs.at, theirs.good, mine.at, mine.good) ? theirs : mine) : (mine ?? theirs);
  return { ...(named.length > 0 && { named }), ...(settled && { settled }) };
}
