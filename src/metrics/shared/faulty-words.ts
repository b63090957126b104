import { factWords } from '../../checking/source-index';
import type { Span } from '../../core/evidence';
import type { Claim } from '../../core/ports';
import { textAt } from '../../text/structure/sentences';
import { isAmong, keysOf, words, type Word } from '../../text/wording/words';

const wordsAt = (text: string, span: Span): Word[] =>
  words(textAt(text, span)).map((word) => ({ ...word, start: span.start + word.start, end: span.start + word.end }));

/** The claim's own words that are not among `known`, as spans in `text`. */
export function absentWords(claim: Claim, text: string, known: ReadonlySet<string>): Span[] {
  const asserted = keysOf(factWords(claim.own));
  return wordsAt(text, claim)
    .filter((word) => asserted.has(word.key) && !isAmong(word, known))
    .map(({ start, end }) => ({ start, end }));
}

/**
 * Finds the suspect words of a claim where they are written in `text`, with markup between them and perhaps in a lead-in.
 * Both wordings end alike, so they are matched from the end. Neighbours become one span, with any sign of a figure.
 */
export function suspectWords(claim: Claim, text: string, suspects: readonly Span[]): Span[] {
  const written = [...(claim.borrowed ?? []), claim].flatMap((span) => wordsAt(text, span));
  const found: Span[] = [];
  let unmatched = written.length;
  for (const word of words(claim.text).toReversed()) {
    const position = written.findLastIndex((one, index) => index < unmatched && one.text === word.text);
    const twin = written[position];
    if (!twin) continue;
    unmatched = position;
    if (!suspects.some(({ start, end }) => start < word.end && word.start < end)) continue;
    const start = twin.start - Number(/\p{Sc}/u.test(text.charAt(twin.start - 1)));
    const end = twin.end + Number(/[%\p{Sc}]/u.test(text.charAt(twin.end)));
    if (found[0] && /^[ :/-]?$/.test(text.slice(end, found[0].start)) && end <= found[0].start) found[0].start = start;
    else found.unshift({ start, end });
  }
  return found;
}
