import { unique } from './lists';

/** A person who reviews. The record travels with each opinion, so that any file says whose they are. */
export interface Reviewer {
  id: string;
  /** Empty until one is given. */
  name: string;
  /** Of two names for one reviewer, the later stands. */
  namedAt: number;
  /** The ids of the reviewers who were joined with this one. Files that are still out hold them. */
  otherIds: string[];
}

export const LONGEST_NAME = 60;

export const tidyName = (name: string): string => name.trim().replace(/\s+/g, ' ').slice(0, LONGEST_NAME);

export const nameKey = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

export const nameOf = ({ name }: Reviewer): string => name || 'Unnamed reviewer';

export const newReviewer = (name = ''): Reviewer => ({
  id: crypto.randomUUID(),
  name: tidyName(name),
  namedAt: name ? Date.now() : 0,
  otherIds: [],
});

export const idsOf = ({ id, otherIds }: Reviewer): string[] => [id, ...otherIds];

export const isSamePerson = (one: Reviewer, other: Reviewer): boolean =>
  idsOf(one).some((id) => idsOf(other).includes(id));

export const namesakeIn = (reviewers: readonly Reviewer[], name: string): Reviewer | undefined =>
  reviewers.find((reviewer) => reviewer.name && nameKey(reviewer.name) === nameKey(name));

/** One record from two of the same person. Any order, and any repeat, gives the same. */
export function asOne(first: Reviewer, second: Reviewer): Reviewer {
  const [id = first.id, ...otherIds] = unique([...idsOf(first), ...idsOf(second)]).sort();
  const isFirstLater = first.namedAt === second.namedAt ? first.name < second.name : first.namedAt > second.namedAt;
  const { name, namedAt } = isFirstLater ? first : second;
  return { id, name, namedAt, otherIds };
}

/** By id, a name that tells each from the others: two people of one name get a number each. */
export function distinctNames(reviewers: readonly Reviewer[]): Map<string, string> {
  const people = [...new Map(reviewers.map((one) => [one.id, one])).values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  return new Map(
    people.map((one) => {
      const namesakes = people.filter(({ name }) => nameKey(name) === nameKey(one.name));
      return [one.id, namesakes.length > 1 ? `${nameOf(one)} (${namesakes.indexOf(one) + 1})` : nameOf(one)];
    }),
  );
}
