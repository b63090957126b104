import type { Span } from '../core/evidence';
import { trimmed } from './structure/sentences';

/** A generous guess at a text's tokens, for any tokenizer: digits and non-Latin letters cost the most. */
export function estimateTokens(text: string): number {
  const dear = text.replace(/[A-Za-z ]+/g, '').length;
  return Math.ceil(dear + (text.length - dear) / 4);
}

/** Splits a span into pieces of about `limit` tokens at most, at a clause's end or else a space. Nothing is lost. */
export function pieces(text: string, span: Span, limit: number): Span[] {
  const piece = text.slice(span.start, span.end);
  if (estimateTokens(piece) <= limit) return [span];
  const [from, to] = [Math.floor(piece.length * 0.3), Math.ceil(piece.length * 0.7)];
  const middle = piece.slice(from, to);
  const gap = /[;；]\s*/.exec(middle) ?? /[,:]\s+|[，、]/.exec(middle) ?? /\s+/.exec(middle);
  const half = Math.floor(piece.length / 2);
  const whole = /[\udc00-\udfff]/.test(piece.charAt(half)) ? half + 1 : half;
  const cut = span.start + (gap ? from + gap.index + gap[0].length : whole);
  return [trimmed(text, { start: span.start, end: cut }), trimmed(text, { start: cut, end: span.end })]
    .filter(({ start, end }) => end > start)
    .flatMap((part) => pieces(text, part, limit));
}

/** Groups items in order, each group as large as `limit` allows. */
export function packed<T>(items: readonly T[], size: (item: T) => number, limit: number): T[][] {
  const groups: T[][] = [];
  let used = Infinity;
  for (const item of items) {
    if (used + size(item) > limit) {
      groups.push([]);
      used = 0;
    }
    groups.at(-1)?.push(item);
    used += size(item);
  }
  return groups;
}

/** The end of a text, of about `limit` tokens at most. */
export function lastTokens(text: string, limit: number): string {
  const tail = text.slice(-4 * limit);
  const kept = tail.slice(-Math.ceil(tail.length * Math.min(1, limit / estimateTokens(tail))));
  return kept.length === text.length ? text : kept.replace(/^[\udc00-\udfff]|^\S{0,20}\s/, '');
}
