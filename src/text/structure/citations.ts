import type { Span } from '../../core/evidence';

/** `[1]`, `[2, 3]`, `[guide.pdf#page=4]`, `【1】`, `(passage 2)`; not a Markdown link, a check box or an index like `a[0]`. */
export const CITATION =
  /(?:(?<![a-z_])\[|(?<=\p{L}{3})\[(?=\^?[1-9]))(?![ xX]\])\^?(?=[^\]\n]{0,120}[\d._#/])[^[\]\n]{1,120}\](?!\()|【[^【】\n]{1,60}】|\((?:see |from )?(?:[Pp]assages?|[Ss]ources?|[Dd]oc(?:ument)?s?|[Cc]ontexts?):? ?\d[\d,&and ]{0,20}\)/gu;

const BRACKETED = /\[([^[\]\n]{1,120})\](?!\()/g;

export interface Marker extends Span {
  text: string;
}

/**
 * The citation markers in a text. A bracketed word such as `[faq]` is one only if it is among `ids`,
 * since brackets have other uses.
 */
export function citationMarkers(text: string, ids: readonly string[] = []): Marker[] {
  const usual = [...text.matchAll(CITATION)];
  const named = [...text.matchAll(BRACKETED)].filter(
    (match) => ids.includes(match[1] ?? '') && !usual.some(({ index }) => index === match.index),
  );
  return [...usual, ...named]
    .map(({ 0: marker, index }) => ({ text: marker, start: index, end: index + marker.length }))
    .sort((a, b) => a.start - b.start);
}

/** Blanks the markers that only `ids` show to be markers. Offsets are kept. */
export function withoutNamedMarkers(text: string, ids: readonly string[] = []): string {
  return text.replace(BRACKETED, (marker, name: string) => (ids.includes(name) ? ' '.repeat(marker.length) : marker));
}
