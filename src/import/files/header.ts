import { argmax, at } from '../../core/lists';
import { knownCount } from '../columns/names';
import { isBlank } from '../table';

export const HEADER_SEARCH = 40;

export const filledCount = (values: readonly unknown[]): number => values.filter((value) => !isBlank(value)).length;

/** A nested column is known by what follows its last dot, but a sentence is no column. */
const hasNoSentence = (value: unknown): boolean =>
  typeof value !== 'string' || !/\s\S+\s\S+\./.test(value.slice(0, 80));

export const couldBeName = (value: unknown): boolean =>
  isBlank(value) || (typeof value === 'string' && value.length <= 60 && !/[.。!]\s*$|^[\d\s.,:/-]+$/.test(value));

/** The row that names most fields, or else the first of the widest; titles and notes may stand above it. */
export function findHeader(rows: readonly unknown[][]): { index: number; strength: number } {
  const top = rows.slice(0, HEADER_SEARCH);
  const widths = top.map(filledCount);
  const widest = Math.max(...widths);
  /** Under a row of names, a cell such as "Question" or "A" is a value. */
  const isData = (values: unknown[], index: number): boolean =>
    (knownCount(values) < 2 || !values.every(couldBeName)) &&
    top.some(
      (above, place) =>
        place < index && at(widths, place) >= Math.max(2, at(widths, index)) && above.every(couldBeName),
    );
  const strengths = top.map((values, index) => {
    const isWide = at(widths, index) > 1 && at(widths, index) >= widest - 1;
    const known = isData(values, index) ? 0 : knownCount(values.filter(hasNoSentence));
    return known * (isWide || widest === 1 ? 2 : 0.9) + Number(isWide);
  });
  return { index: argmax(strengths), strength: Math.max(0, ...strengths) };
}
