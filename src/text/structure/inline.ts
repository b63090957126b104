import type { Nodes } from 'mdast';
import type { Span } from '../../core/evidence';
import { spanOf } from './markdown';
import { HTML_BREAK, tidied } from './plain';
import { sentences, textAt, trimmed } from './sentences';

/** Text as it reads, and where it is written. */
export interface Phrase extends Span {
  text: string;
}

function leavesOf(node: Nodes, source: string): Phrase[] {
  if ('children' in node) return node.children.flatMap((child) => leavesOf(child, source));
  const span = spanOf(node);
  if (node.type === 'break') return [{ ...span, text: '\n' }];
  if (node.type === 'text') return [{ ...span, text: node.value }];
  // A citation marker that also has a link definition, or an image: neither is part of the sentence.
  if (node.type !== 'inlineCode') return [];
  const start = span.start + Math.max(0, textAt(source, span).indexOf(node.value));
  return [{ start, end: Math.min(span.end, start + node.value.length), text: node.value }];
}

function readAt(leaves: readonly Phrase[], source: string, { start, end }: Span): string {
  const parts = leaves
    .filter((leaf) => leaf.start < end && leaf.end > start)
    .map((leaf) =>
      leaf.start >= start && leaf.end <= end
        ? leaf.text
        : source.slice(Math.max(start, leaf.start), Math.min(end, leaf.end)).replace(/\n[ >]+/g, '\n'),
    );
  return tidied(parts.join(''));
}

/** A heading or a cell, whole. */
export function phraseOf(node: Nodes, source: string): Phrase {
  const children: Nodes[] = 'children' in node ? node.children : [];
  const [first = node, last = node] = [children[0], children.at(-1)];
  const span = { start: spanOf(first).start, end: spanOf(last).end };
  return { ...span, text: readAt(leavesOf(node, source), source, span) };
}

/** Blanks a quotation's marks and an alert's label, and breaks the line at a tag that would. Offsets are kept. */
const unmarked = (text: string): string =>
  text
    .replace(/(?<=\n)[ >]+|\[![A-Z]+\]/g, (mark) => ' '.repeat(mark.length))
    .replace(HTML_BREAK, (tag) => '\n'.repeat(tag.length));

/** The sentences of a paragraph. Emphasis and links hide no full stop, and add none. */
export function sentencesOf(paragraph: Nodes, source: string): Phrase[] {
  const [whole, leaves] = [spanOf(paragraph), leavesOf(paragraph, source)];
  let visible = '';
  for (const leaf of leaves) visible = visible.padEnd(leaf.start - whole.start) + textAt(source, leaf);
  const found = sentences(unmarked(visible)).map(({ start, end }) => ({
    start: whole.start + start,
    end: whole.start + end,
  }));
  return found.map((span, index) => {
    const before = source.slice(found[index - 1]?.end ?? whole.start, span.start);
    const after = source.slice(span.end, found[index + 1]?.start ?? whole.end);
    const opening = /(?<=^|\s)[*_`[]{1,6}$/.exec(before.slice(-8))?.[0].length ?? 0;
    const closing = /^[*_`\]]\S*(?=\s|$)/.exec(after)?.[0].length ?? 0;
    const withMarks = trimmed(source, { start: span.start - opening, end: span.end + closing });
    return { ...withMarks, text: readAt(leaves, source, span) };
  });
}
