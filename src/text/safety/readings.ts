// Markup can part a word or a number that the reader sees whole, and can hide text that a program still gets.
import type { Span } from '../../core/evidence';
import { at } from '../../core/lists';
import { remembered } from '../../core/memo';
import { parseMarkdown } from '../structure/markdown';

/** One way to read a text. */
export interface Reading {
  text: string;
  /** Where a span of this reading is written. */
  written: (span: Span) => Span;
}

const MARKUP = new RegExp(
  [
    String.raw`(?<entity>&#?\w{1,32};)`,
    String.raw`\\(?<escaped>[!-/:-@[-\x60{-~])`,
    String.raw`(?<wide>[！-～])`,
    // White space takes in the marks that begin the next line of a quotation.
    String.raw`(?<gap>(?:\s{2,}|[^\S ])(?:(?<=\n {0,3})>(?: ?>)*\s*)*|</?(?:br|p|div|li|t[dhr]|h[1-6])(?:\s[^<>]*)?/?>)`,
    // The rest is not drawn: tags, comments, a link's brackets and address, emphasis, and invisible characters.
    String.raw`</?[a-z][a-z\d]{0,15}(?:\s[^<>]*)?/?>|<!--[^<]*?-->`,
    String.raw`\[(?=[^[\]]{0,300}\]\()|\]\((?:[^()]|\([^()]*\))*\)`,
    String.raw`(?!(?<=\d)\*\d+(?![\d*]))\*+|\x60+|~~|(?<![\p{L}\p{N}])_+|(?<!_)_+(?![\p{L}\p{N}_])`,
    String.raw`\p{Default_Ignorable_Code_Point}+`,
  ].join('|'),
  'giu',
);

const decoded = remembered((entity): string => {
  const [paragraph] = parseMarkdown(entity).children;
  const [node] = paragraph?.type === 'paragraph' ? paragraph.children : [];
  return node?.type === 'text' ? node.value.replace(/\p{Default_Ignorable_Code_Point}/gu, '') : entity;
});

function drawnFor({ entity, escaped, wide, gap }: Record<string, string | undefined> = {}): string {
  if (entity) return decoded(entity);
  // A blank line parts two paragraphs, where any other white space is drawn as one space.
  if (gap) return gap.indexOf('\n') < gap.lastIndexOf('\n') ? '\n\n' : ' ';
  return escaped ?? wide?.normalize('NFKC') ?? '';
}

function drawn(source: string): Reading {
  // For each character that is drawn, where it starts and ends in the source.
  const [starts, ends] = [[] as number[], [] as number[]];
  let from = 0;
  function copyUpTo(offset: number): void {
    for (; from < offset; from++) ends[starts.push(from) - 1] = from + 1;
  }
  const parts: string[] = [];
  for (const { 0: found, index, groups } of source.matchAll(MARKUP)) {
    const shown = drawnFor(groups);
    parts.push(source.slice(from, index), shown);
    copyUpTo(index);
    from += found.length;
    for (let left = shown.length; left; left--) ends[starts.push(index) - 1] = from;
  }
  parts.push(source.slice(from));
  copyUpTo(source.length);
  return {
    text: parts.join(''),
    written({ start, end }) {
      const first = starts[start] ?? source.length;
      return { start: first, end: end > start ? at(ends, end - 1) : first };
    },
  };
}

/** A text as it is drawn, if that differs, and then as it is written. */
export const readingsOf = remembered((text): Reading[] => {
  const shown = text.search(MARKUP) < 0 ? undefined : drawn(text);
  return [...(shown && shown.text !== text ? [shown] : []), { text, written: (span) => span }];
}, 8);

/** What `find` finds in any reading of a text, as spans of the text. Each stretch is given once. */
export function foundInAny(text: string, find: (reading: string) => Span[]): Span[] {
  const spans = readingsOf(text).flatMap((reading) => find(reading.text).map((span) => reading.written(span)));
  let reached = -1;
  return spans
    .sort((a, b) => a.start - b.start)
    .filter(({ start, end }) => start >= reached && (reached = Math.max(end, start + 1)));
}
