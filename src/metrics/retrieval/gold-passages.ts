import { range, share } from '../../core/lists';
import { plain } from '../../text/structure/plain';

/** A shorter text could be part of another by chance. */
const MIN_CHUNK_CHARACTERS = 40;
/** Retrieved passages that hold this much of a gold one between them have found it. */
const FOUND_SHARE = 0.8;

/** Letters and digits alone, since extraction breaks lines, words and punctuation differently each time. */
export const comparable = (text: string): string =>
  plain(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '') || text;

/** How much of the start of `later` is the end of `earlier`, where that is too much to be chance. */
function overlap(earlier: string, later: string): number {
  const opening = later.slice(0, MIN_CHUNK_CHARACTERS / 2);
  for (let from = earlier.indexOf(opening); from >= 0; from = earlier.indexOf(opening, from + 1))
    if (later.startsWith(earlier.slice(from))) return earlier.length - from;
  return 0;
}

/** The rank at which a gold passage is found, or -1: where one passage holds it or lies within it, or several share it out. */
export function rankFound(gold: string, retrieved: readonly string[], isFree: (rank: number) => boolean): number {
  const holds = (a: string, b: string): boolean => a === b || (b.length >= MIN_CHUNK_CHARACTERS && a.includes(b));
  const whole = retrieved.findIndex((text, rank) => isFree(rank) && (holds(text, gold) || holds(gold, text)));
  if (whole >= 0) return whole;
  const parts = retrieved.map((text) => ({ head: overlap(text, gold), tail: overlap(gold, text) }));
  const isCovered = (offset: number): boolean =>
    parts.some(({ head, tail }) => offset < head || offset >= gold.length - tail);
  const isFound = parts.some(({ head, tail }) => head + tail) && share(range(gold.length), isCovered) >= FOUND_SHARE;
  return isFound ? parts.findIndex(({ head, tail }, rank) => isFree(rank) && head + tail > 0) : -1;
}
