import type { Nodes } from 'mdast';
import type { Span } from '../../core/evidence';
import { parseMarkdown, spanOf } from './markdown';
import { withoutReasoning } from './reasoning';
import { recordsOf } from './records';
import { textAt, trimmed } from './sentences';

export type Look = 'bold' | 'italic' | 'code' | 'link';

/** Text of one look, as it reads, and where it is written. */
export interface Run extends Span {
  text: string;
  looks: Look[];
}

/** A text as it is drawn. A `Line` is the content of one paragraph or cell. */
export type Block<Line> =
  | { type: 'paragraph' | 'heading' | 'code' | 'reasoning'; line: Line }
  | { type: 'list'; start?: number; items: Block<Line>[][] }
  | { type: 'quote'; blocks: Block<Line>[] }
  | { type: 'table'; rows: Line[][] };

const LOOKS: Partial<Record<Nodes['type'], Look>> = { strong: 'bold', emphasis: 'italic', link: 'link' };

/** Links and images become text, so that nothing can load or be followed. */
function runsIn(node: Nodes, source: string, looks: Look[] = []): Run[] {
  const span = spanOf(node);
  if (node.type === 'text') return [{ ...span, text: node.value, looks }];
  if (node.type === 'break') return [{ ...span, text: '\n', looks }];
  if (node.type === 'image') return [{ ...span, text: `[image: ${node.alt || node.url}]`, looks }];
  if (node.type === 'inlineCode' || node.type === 'code') {
    const start = span.start + Math.max(0, textAt(source, span).indexOf(node.value, node.type === 'code' ? 3 : 1));
    const end = Math.min(span.end, start + node.value.length);
    return [{ start, end, text: node.value, looks: node.type === 'code' ? looks : [...looks, 'code'] }];
  }
  if (!('children' in node) || node.type === 'linkReference') return [{ ...span, text: textAt(source, span), looks }];
  const look = LOOKS[node.type];
  const runs = node.children.flatMap((child) => runsIn(child, source, look ? [...looks, look] : looks));
  const hidesAddress = node.type === 'link' && !runs.some(({ text }) => node.url.endsWith(text));
  return hidesAddress
    ? [...runs, { start: runs.at(-1)?.end ?? span.start, end: span.end, text: ` (${node.url})`, looks }]
    : runs;
}

/** `lineOf` makes each line's content from its runs. */
export function layOut<Line>(text: string, lineOf: (runs: Run[]) => Line): Block<Line>[] {
  const verbatim = (type: 'code' | 'reasoning', whole: Span): Block<Line> => {
    const span = trimmed(text, whole);
    return { type, line: lineOf([{ ...span, text: textAt(text, span), looks: [] }]) };
  };
  if (recordsOf(text)?.length) return [verbatim('code', { start: 0, end: text.length })];
  const source = withoutReasoning(text);

  function blockOf(node: Nodes): Block<Line> {
    const line = (holder: Nodes): Line => lineOf(runsIn(holder, source));
    if (node.type === 'blockquote') return { type: 'quote', blocks: node.children.map(blockOf) };
    if (node.type === 'table') return { type: 'table', rows: node.children.map((row) => row.children.map(line)) };
    if (node.type === 'list')
      return {
        type: 'list',
        start: node.start ?? undefined,
        items: node.children.map((item) => item.children.map(blockOf)),
      };
    return { type: node.type === 'heading' || node.type === 'code' ? node.type : 'paragraph', line: line(node) };
  }

  const blocks = parseMarkdown(source)
    .children.filter(({ type }) => type !== 'thematicBreak')
    .map(blockOf);
  const reasoning = { start: 0, end: source.length - source.trimStart().length };
  return source === text ? blocks : [verbatim('reasoning', reasoning), ...blocks];
}

const OPENING_LENGTH = 300;

function wordsOf(block: Block<string>): string {
  if (block.type === 'list') return block.items.map((item) => item.map(wordsOf).join(' ')).join(' · ');
  if (block.type === 'quote') return block.blocks.map(wordsOf).join(' ');
  return block.type === 'table' ? block.rows.map((cells) => cells.join(', ')).join(' · ') : block.line;
}

/** The start of an answer on one line, without its reasoning or markup. */
export function opening(answer: string): string {
  const start = withoutReasoning(answer).trimStart().slice(0, OPENING_LENGTH);
  return layOut(start, (runs) => runs.map(({ text }) => text).join(''))
    .map(wordsOf)
    .join(' ');
}
