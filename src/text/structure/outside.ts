import { at } from '../../core/lists';
import type { Span } from '../../core/evidence';

/** JSON and Python write a line break or an accent as an escape. */
const LETTER_OR_ESCAPE = /\\+(?:u([\da-fA-F]{4})|[nrt])|([\p{L}\p{N}])/gu;
/** A shorter part could stand in the text by chance. */
const LEAST_LETTERS_OF_PART = 20;
/** A shorter stretch between two parts is their numbering. */
const LEAST_LETTERS_BETWEEN = 4;

/** A text's letters and digits, and for each of their code units where it is written. */
function lettersOf(text: string): { letters: string; places: Span[] } {
  let letters = '';
  const places: Span[] = [];
  for (const { 0: written, 1: code, 2: plain = '', index } of text.matchAll(LETTER_OR_ESCAPE)) {
    letters += code ? String.fromCharCode(parseInt(code, 16)).replace(/[^\p{L}\p{N}]/u, '') : plain;
    while (places.length < letters.length) places.push({ start: index, end: index + written.length });
  }
  return { letters, places };
}

/** The stretches of a text that are none of these parts, however it spaces, quotes or escapes them. */
export function spansOutside(text: string, parts: readonly string[]): Span[] {
  const { letters, places } = lettersOf(text);
  const cuts = parts
    .map((part) => lettersOf(part).letters)
    .filter((part) => part.length >= LEAST_LETTERS_OF_PART && letters.includes(part))
    .map((part) => ({ start: letters.indexOf(part), end: letters.indexOf(part) + part.length }))
    .sort((a, b) => a.start - b.start);
  if (!cuts.length) return [{ start: 0, end: text.length }];
  let reached = 0;
  return [...cuts, { start: letters.length, end: letters.length }].flatMap(({ start, end }) => {
    const from = reached;
    reached = Math.max(reached, end);
    if (start - from < LEAST_LETTERS_BETWEEN) return [];
    // A sign or a unit may touch the first or the last word, as in "-5" or "5%".
    const [first, last] = [at(places, from).start, at(places, start - 1).end];
    const before = /[-−\p{Sc}]?$/u.exec(text.slice(Math.max(0, first - 1), first))?.[0] ?? '';
    const after = /^[^\s\\\p{L}\p{N}]*/u.exec(text.slice(last))?.[0] ?? '';
    return [{ start: first - before.length, end: last + after.length }];
  });
}
