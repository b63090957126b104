import type { Span } from '../../core/evidence';
import { at } from '../../core/lists';
import { sigmoid } from '../../core/numbers';

/** A token is suspect if it is at least this share as likely to be at fault as the likeliest, and not very unlikely. */
const NEAR_THE_TOP = 0.6;
const LEAST_FAULT_PROBABILITY = 0.15;

/** Where each of the tokenizer's pieces stands in the text. A piece that was normalised beyond finding has no place. */
function placesOf(pieces: readonly string[], text: string): (Span | undefined)[] {
  let read = 0;
  return pieces.map((piece) => {
    const written = piece.replaceAll('▁', '');
    const start = text.indexOf(written, read);
    if (!written || start < 0 || start - read > 8) return undefined;
    read = start + written.length;
    return { start, end: read };
  });
}

export function suspectsIn(text: string, pieces: readonly string[], logits: ArrayLike<number>): Span[] {
  const chances = Array.from(logits, sigmoid);
  const least = Math.max(LEAST_FAULT_PROBABILITY, NEAR_THE_TOP * Math.max(...chances));
  return placesOf(pieces, text).flatMap((place, index) => (place && at(chances, index) >= least ? [place] : []));
}
