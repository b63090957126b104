// Parsing a long list takes many times the memory of its text, so its rows are counted first.
import { checkRowCount, LIMITS } from '../limits';
import { HEADER_SEARCH } from './header';

/** How many objects may stand around a file's rows. */
export const WRAPPER_DEPTH = 3;

function isFrequent(text: string, mark: string): boolean {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) if (++count > LIMITS.rows) return true;
  return false;
}

/** Whether the text's first list is one of records, while it has too few brackets to hold too many. That is most files. */
const hasFewRecords = (text: string): boolean =>
  /^[^[]*\[\s*[[{]/.test(text.slice(0, 10_000)) && !isFrequent(text, '{') && !isFrequent(text, '[');

function closingQuote(text: string, opening: number): number {
  const quote = text.charAt(opening);
  for (let end = text.indexOf(quote, opening + 1); end >= 0; end = text.indexOf(quote, end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return end;
  }
  return text.length;
}

/** A list or an object that could hold the rows. */
interface Holder {
  isList: boolean;
  items: number;
  /** Where the key opens that it stands under. */
  keyAt?: number;
}

/**
 * Refuses a JSON text with too many rows as soon as the limit is passed, whether they are the whole text or stand inside
 * objects. A list inside a list is part of a row. `wanted` is the dotted path of the only list that will be read.
 */
export function checkListLength(text: string, wanted?: string): void {
  if (text.length < 2 * LIMITS.rows || hasFewRecords(text)) return;
  const holders: Holder[] = [];
  const path = (): string =>
    holders
      .flatMap(({ keyAt }) => (keyAt === undefined ? [] : text.slice(keyAt + 1, closingQuote(text, keyAt))))
      .join('.');
  let [depth, keyAt]: [number, number?] = [0];
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"' || mark === "'") at = closingQuote(text, (keyAt = at));
    else if (mark === '{' || mark === '[' || mark === '(') {
      if (depth++ === holders.length && holders.length <= WRAPPER_DEPTH && !holders.at(-1)?.isList)
        holders.push({ isList: mark !== '{', items: -HEADER_SEARCH, keyAt: holders.length ? keyAt : undefined });
    } else if (mark === '}' || mark === ']' || mark === ')') {
      if (depth-- === holders.length) holders.pop();
    } else if (mark === ',') {
      const holder = holders[depth - 1];
      if (holder && ++holder.items === LIMITS.rows + 1 && (wanted ?? path()).toLowerCase() === path().toLowerCase())
        checkRowCount(holder.items, path());
    }
  }
}
