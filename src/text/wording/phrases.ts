import type { Span } from '../../core/evidence';
import { remembered } from '../../core/memo';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;
const IN_WORD = '[\\p{L}\\p{M}\\p{N}]';
/** Between two words there may be a line break, a hyphen or Markdown's emphasis. */
const GAP = '[\\s*_`‐‑-]{1,12}';

const literal = (word: string): string => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/['’]/g, "['’]");

/** A phrase with its last word's regular English endings. A shorter word would make other words: "car" and "caring". */
function inflections(phrase: string): string[] {
  if (!/[a-z]{4}$/i.test(phrase)) return [];
  const [stem, last] = [phrase.slice(0, -1), phrase.slice(-1)];
  if (/[^aeiou]y$/i.test(phrase)) return [`${stem}ies`, `${stem}ied`, `${phrase}ing`];
  if (/e$/i.test(phrase)) return [`${phrase}s`, `${phrase}d`, /ee$/i.test(phrase) ? `${phrase}ing` : `${stem}ing`];
  const plural = /(?:[sxz]|[cs]h)$/i.test(phrase) ? `${phrase}es` : `${phrase}s`;
  return [plural, ...['ed', 'ing'].flatMap((ending) => [phrase + ending, phrase + last + ending])];
}

/** Each row goes through every rule, so all of a run's phrases must stay compiled. */
const PHRASES_KEPT = 50_000;

const patternFor = remembered((phrase): { loose: RegExp; exact: RegExp } => {
  const wanted = phrase.normalize('NFC').trim();
  const isWordEdge = (edge: string): boolean => /[\p{L}\p{N}]/u.test(edge) && !UNSPACED.test(edge);
  const opening = isWordEdge(wanted.charAt(0)) ? `(?<!${IN_WORD})` : '';
  const closing = isWordEdge(wanted.slice(-1)) ? `(?!${IN_WORD}|(?<=\\d)[.,]\\d)` : '';
  const spellings = [wanted, wanted.normalize('NFD'), ...inflections(wanted)].map((spelling) =>
    spelling
      .split(/\s+|(?<=\p{L})-(?=\p{L})/u)
      .map(literal)
      .join(GAP),
  );
  const any = `(?:${spellings.join('|')})`;
  return { loose: new RegExp(any, 'iu'), exact: new RegExp(opening + any + closing, 'giu') };
}, PHRASES_KEPT);

/** Where a phrase stands, in any letter case. It begins at a word's start, and may take a plain ending such as -s or -ed. */
export function placesOf(phrase: string, text: string): Span[] {
  const { loose, exact } = patternFor(phrase);
  // The classes of letters take milliseconds to compile, at a pattern's first use.
  if (!loose.test(text)) return [];
  return Array.from(text.matchAll(exact), ({ 0: found, index }) => ({ start: index, end: index + found.length }));
}
