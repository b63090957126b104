import { argmax, at, share, sum } from '../../core/lists';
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

type CellKind = 'question' | 'prose' | 'figure' | 'word';

export const isQuestion = (value: unknown): boolean => typeof value === 'string' && /[?？؟]\s*$/.test(value);

function kindOf(value: unknown): CellKind {
  const text = String(value as string).trim();
  if (isQuestion(text)) return 'question';
  if (/^[\d\s.,:/%-]+$/.test(text)) return 'figure';
  return !couldBeName(text) || text.split(/\s+/).length > 3 ? 'prose' : 'word';
}

const wordsOf = (value: unknown): string[] =>
  String(value as string)
    .trim()
    .toLowerCase()
    .split(/\s+/);

/** What a column of texts is called when it has no part to play. */
export const TEXT_COLUMN = /^(?:text|content|body|abstract)s?$/i;
/** A cell longer than this is a document, and no request. */
const LONGEST_REQUEST = 200;

/** Written as people write a column's name: "Sample questions", `cust_txt` or "Asked:". */
const isLabel = (value: unknown): boolean =>
  TEXT_COLUMN.test(wordsOf(value).join(' ')) ||
  knownCount(wordsOf(value).filter(({ length }) => length > 1)) > 0 ||
  /^\S*_\S*$|:$/.test(wordsOf(value).join(' '));

/**
 * Whether the row that is most like a header is a row of data after all: it names no field, and its cells are like those
 * below. In doubt it is data, since a lost row does more harm than one too many.
 */
export function isHeaderless(rows: readonly unknown[][], index: number): boolean {
  const first = at(rows, index);
  const known = knownCount(first.filter(hasNoSentence).filter((value) => kindOf(value) === 'word'));
  if (known > 1 || (known && first.every(couldBeName))) return false;
  const votes = first.flatMap((value, column) => {
    if (isBlank(value)) return [];
    const kind = kindOf(value);
    const cells = rows
      .slice(index + 1, HEADER_SEARCH)
      .map((row) => row[column])
      .filter((cell) => !isBlank(cell));
    const below = cells.map(kindOf);
    const [opening, second] = wordsOf(value);
    const opensAlike =
      second !== undefined && cells.length > 1 && share(cells, (cell) => wordsOf(cell)[0] === opening) > 0.5;
    if (kind === 'word' && (opensAlike || cells.includes(value))) return [1];
    if (kind === 'word' && isLabel(value) && !cells.some(isLabel)) return [-1];
    // Over a list, a word or two may be a request, such as "Refunds".
    const isOverDocuments = share(cells, (cell) => String(cell as string).length > LONGEST_REQUEST) > 0.5;
    if (kind === 'word' && rows.every(({ length }) => length < 2))
      return isLabel(value) || isOverDocuments ? [-1] : [1];
    if (kind === 'word') return share(below, (other) => other !== 'word') > 0.5 ? [-1] : [];
    if (!below.length) return kind === 'figure' ? [] : [1];
    if (kind === 'prose' && !couldBeName(value)) return [2];
    // A form's header is its questions, and a list of questions may hold a request.
    const isLike = (other: CellKind): boolean => other === kind || (first.length === 1 && other !== 'figure');
    if (share(below, isLike) >= 0.5) return [1];
    // Figures name columns only where pandas numbers them all.
    if (kind === 'figure') return first.every((cell) => isBlank(cell) || kindOf(cell) === 'figure') ? [-1] : [];
    return [kind === 'question' ? -2 : -1];
  });
  return sum(votes) >= 0;
}
