import { equal } from './compare';
import { valuesIn } from './read';
import { comparable, inBase } from './units';
import type { Value } from './value';
import { withUnit } from './written';

const MOST_COMPARED = 3;
const STRICT_BOUND =
  /(?:(?<!\bnot? )\b(?:(?:more|less|fewer|greater|higher|lower) than|over|under|above|below|exceeds?|mehr als|weniger als|plus de|moins de|más de|menos de)|[<>]|超过|不到) ?$/i;

/** Whether the text gives a value as one that is exceeded or not reached, as in "more than 90". */
export const isBound = (text: string, { start, kind }: Value): boolean =>
  kind === 'number' && STRICT_BOUND.test(text.slice(Math.max(0, start - 24), start));

/** A date that names its day, as a number that sorts. Without a year on both sides, dates compare within one. */
function sizesOfDays(a: Value, b: Value): [number, number] | undefined {
  const [first, second] = [a.days?.[0], b.days?.[0]];
  if (!first?.day || !second?.day) return undefined;
  const yearsApart = first.year && second.year ? first.year - second.year : 0;
  return [yearsApart * 400 + first.month * 32 + first.day, second.month * 32 + second.day];
}

/** Two values on one scale, if they have one. */
function sizesOf(a: Value, b: Value): [number, number] | undefined {
  if (a.kind !== b.kind || a.kind === 'code' || a.doubtful || b.doubtful) return undefined;
  if (a.kind === 'date') return sizesOfDays(a, b);
  const [[x = 0], [y = 0]] = [a.readings, b.readings];
  if (a.unit && b.unit) return comparable(a.unit, b.unit) ? [inBase(x, a.unit), inBase(y, b.unit)] : undefined;
  // Bare numbers that are far apart seldom measure one thing.
  return a.kind === 'time' || (!a.unit && !b.unit && x < 2 * y && y < 2 * x) ? [x, y] : undefined;
}

/** Each figure of a question between its nearest neighbours among `known`, as in "20 kg < 22 kg < 23 kg". */
export function placedAmong(question: string, known: readonly Value[]): string[] {
  const placed = valuesIn(question).flatMap((value) => {
    const others = known
      .flatMap((other) => {
        const [own, size] = sizesOf(value, other) ?? [];
        return own === undefined || size === undefined ? [] : [{ other, gap: equal(own, size) ? 0 : size - own }];
      })
      .sort((a, b) => Math.abs(a.gap) - Math.abs(b.gap));
    const [below, same, above] = [-1, 0, 1].map((side) => others.find(({ gap }) => Math.sign(gap) === side)?.other);
    if (same) return withUnit(same) === value.text ? [] : [`${value.text} = ${withUnit(same)}`];
    return below || above ? [[below, value, above].flatMap((one) => (one ? withUnit(one) : [])).join(' < ')] : [];
  });
  return placed.slice(0, MOST_COMPARED);
}
