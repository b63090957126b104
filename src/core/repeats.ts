// A question that is asked several times has a row for each try.
import { at, grouped } from './lists';
import { extraText, type Sample } from './sample';

export const MOST_TRIES = 100;
const [TRY, FIRST_TRY] = ['repeat', 'repeat_of'];

type Tried = Pick<Sample, 'id' | 'conversation'> & Partial<Pick<Sample, 'extra'>>;

/** The id of a row's first try, if it is one of several. */
const firstTryOf = ({ extra = {} }: Partial<Tried>): string | undefined => extraText({ extra }, FIRST_TRY) || undefined;

export const isLaterTry = (row: Tried): boolean => ![undefined, row.id].includes(firstTryOf(row));

export const hasRepeats = (rows: readonly Tried[]): boolean => rows.some(firstTryOf);

/** The row numbers of each question. */
export const triesIn = (rows: readonly Tried[]): number[][] => [
  ...grouped(rows.keys(), (row) => firstTryOf(rows[row] ?? {}) ?? row).values(),
];

/** The tries that are not among `paired`, though others of their question are: each with one of those, in turn. */
export function spareTries(rows: readonly Tried[], paired: Iterable<number>): Map<number, number> {
  const known = new Set(paired);
  return new Map(
    triesIn(rows).flatMap((tries) => {
      const [matched, spare] = [tries.filter((row) => known.has(row)), tries.filter((row) => !known.has(row))];
      return matched.length ? spare.map((row, index) => [row, at(matched, index % matched.length)] as const) : [];
    }),
  );
}

/** What a row shares with the rows that are not independent of it: its conversation, or its question's other tries. */
export function clusterOf(row: Partial<Tried> = {}): string | undefined {
  const first = firstTryOf(row);
  return first === undefined ? row.conversation : (row.conversation?.replace(/#\d+$/, '') ?? first);
}

/**
 * Each question `times` over, and each conversation whole. Later tries have ids such as `refund#2`.
 * Rows that are tries already count as one question.
 */
export function repeated(samples: readonly Sample[], times: number): Sample[] {
  const questions = samples.filter((sample) => !isLaterTry(sample));
  return [...grouped(questions, ({ conversation }, row) => conversation ?? row).values()].flatMap((turns) =>
    Array.from({ length: times }, (_, index) => {
      const suffix = index ? `#${index + 1}` : '';
      return turns.map((turn) => ({
        ...turn,
        id: turn.id + suffix,
        ...(turn.conversation !== undefined && { conversation: turn.conversation + suffix }),
        extra: { ...turn.extra, [TRY]: index + 1, [FIRST_TRY]: turn.id },
      }));
    }).flat(),
  );
}
