// Parsing a long list takes many times the memory of its text, so its rows are counted first.
import { checkRowCount, LIMITS } from '../limits';
import { HEADER_SEARCH } from './header';

function isFrequent(text: string, mark: string): boolean {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) if (++count > LIMITS.rows) return true;
  return false;
}

function closingQuote(text: string, opening: number): number {
  const quote = text.charAt(opening);
  for (let end = text.indexOf(quote, opening + 1); end >= 0; end = text.indexOf(quote, end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return end;
  }
  return text.length;
}

/** Refuses a JSON text that is one list with too many rows, as soon as the limit is passed. */
export function checkListLength(text: string): void {
  const [, opener] = /^\s*\[\s*(\S)/.exec(text) ?? [];
  if (!opener || !isFrequent(text, opener)) return;
  for (let at = 0, depth = 0, items = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"' || mark === "'") at = closingQuote(text, at);
    else if (mark === '{' || mark === '[' || mark === '(') depth++;
    else if (mark === '}' || mark === ']' || mark === ')') depth--;
    else if (mark === ',' && depth === 1) checkRowCount(++items - HEADER_SEARCH);
  }
}
