import type { List, Nodes, Table } from 'mdast';
import type { Span } from '../../core/evidence';
import { at } from '../../core/lists';
import { remembered } from '../../core/memo';
import { phraseOf, sentencesOf, type Phrase } from './inline';
import { parseMarkdown, spanOf } from './markdown';
import { recordsOf } from './records';
import { textAt } from './sentences';

/** A sentence, list item, table row or cell, or part of a record, with what it needs to be understood. */
export interface Segment extends Span {
  /** Its own words, without markup. */
  own: string;
  /** The heading that it stands under. */
  heading?: string;
  /** The lead-in of its list, its row and column names, or the path to its record. */
  lead?: string;
  /** Where the heading and the lead are written. */
  borrowed?: Span[];
  /** It is itself a heading or a lead-in, which the segments after it repeat. */
  introduces?: boolean;
}

/** A source's table reads best by rows. An answer's is checked by cells, so that a flag can point at one. */
export type TableUnit = 'rows' | 'cells';

interface Frame {
  headings: (Phrase & { depth: number })[];
  leads: Phrase[];
}

const ENDS_IN_COLON = /[:：]$/;
const ENDS_SENTENCE = /[.!?。！？]["'”’)]?$/;
const BOLD_DEPTH = 7;
const LONGEST_HEADING = 120;

const withoutColon = (text: string): string => text.replace(ENDS_IN_COLON, '').trimEnd();
const joined = (parts: readonly (string | undefined)[], separator: string): string =>
  parts.flatMap((part) => (part ? withoutColon(part) : [])).join(separator);

/** A segment as one statement. */
export const inFull = ({ heading, lead, own }: Pick<Segment, 'heading' | 'lead' | 'own'>): string =>
  [joined([heading, lead], ': '), own].filter(Boolean).join(': ');

class Reader {
  readonly found: Segment[] = [];

  constructor(
    private readonly source: string,
    private readonly tables: TableUnit,
  ) {}

  private add({ start, end, text }: Phrase, { headings, leads }: Frame, introduces = false): void {
    if (!/[\p{L}\p{N}\p{So}]/u.test(text)) return;
    const [above, before] = [headings.slice(-2), leads.slice(-3)];
    const texts = (phrases: Phrase[]): string[] => phrases.map((phrase) => phrase.text);
    this.found.push({
      start,
      end,
      own: text,
      heading: joined(texts(above), ', ') || undefined,
      lead: joined(texts(before), ': ') || undefined,
      borrowed: [...above, ...before].map((phrase) => ({ start: phrase.start, end: phrase.end })),
      introduces,
    });
  }

  /** A paragraph that is one bold phrase serves as a heading. */
  private headingOf(node: Nodes): (Phrase & { depth: number }) | undefined {
    const isBold = node.type === 'paragraph' && node.children.length === 1 && node.children[0]?.type === 'strong';
    if (node.type !== 'heading' && !isBold) return undefined;
    const phrase = phraseOf(node, this.source);
    if (phrase.text.length > LONGEST_HEADING || /[.!。！]$/.test(phrase.text)) return undefined;
    return { ...phrase, depth: node.type === 'heading' ? node.depth : BOLD_DEPTH };
  }

  /** Markdown joins an unindented line to the list item above it. People who start a new sentence there mean to end the list. */
  private isOutdented({ start }: Span): boolean {
    return this.source[start - 1] === '\n';
  }

  /** Gives the last sentence, which may lead into a list or table that follows. */
  private paragraph(node: Nodes, frame: Frame, leadsOn: boolean): Phrase | undefined {
    const found = sentencesOf(node, this.source);
    let inner: Phrase[] = [];
    for (const [index, sentence] of found.entries()) {
      const next = found[index + 1];
      const endsLine = next
        ? /[\r\n•]/.test(this.source.slice(sentence.end, next.start))
        : leadsOn || this.isOutdented(sentence);
      const introduces = endsLine && ENDS_IN_COLON.test(sentence.text);
      // The later sentences of an item lean on its first, not on the list's lead-in.
      const leads = [...(index ? [] : frame.leads), ...(introduces ? [] : inner)];
      this.add(sentence, { ...frame, leads }, introduces);
      if (introduces) inner = [sentence];
      else if (!endsLine) inner = [];
    }
    return found.at(-1);
  }

  private list({ children }: List, frame: Frame, before: Phrase | undefined): void {
    const isFragment = (item: Nodes): boolean => !ENDS_SENTENCE.test(phraseOf(item, this.source).text);
    const leadsIn = before && (!ENDS_SENTENCE.test(before.text) || children.every(isFragment));
    let leads = leadsIn ? [...frame.leads, before] : frame.leads;
    for (const item of children) {
      const last = this.blocks(item.children, { ...frame, leads });
      if (last && this.isOutdented(last) && !ENDS_SENTENCE.test(last.text)) leads = [...frame.leads, last];
    }
  }

  private table({ children }: Table, frame: Frame, before: Phrase | undefined): void {
    const leads = before && !ENDS_SENTENCE.test(before.text) ? [...frame.leads, before] : frame.leads;
    const [columns = [], ...rows] = children.map((row) => row.children.map((cell) => phraseOf(cell, this.source)));
    const named = (cell: Phrase, column: number): string => joined([columns[column]?.text, cell.text], ': ');
    for (const [row, cells] of rows.entries()) {
      const [first, ...rest] = cells;
      if (!first) continue;
      if (!rest.length && columns.length > 1) {
        // A line of prose right under a table is parsed as a row of one cell.
        for (const sentence of sentencesOf(at(children, row + 1), this.source)) this.add(sentence, frame);
        continue;
      }
      if (this.tables === 'rows' || !rest.length) {
        const text = joined(
          cells.map((cell, column) => cell.text && named(cell, column)),
          '; ',
        );
        this.add({ start: first.start, end: (rest.at(-1) ?? first).end, text }, { ...frame, leads });
        continue;
      }
      for (const [index, cell] of rest.entries()) {
        const text = joined([first.text, columns[index + 1]?.text], ', ');
        this.add(cell, { ...frame, leads: [...leads, { ...first, text }] });
      }
    }
  }

  private records(json: string, offset: number, { headings, leads }: Frame, before: Phrase | undefined): boolean {
    const records = recordsOf(json, offset) ?? [];
    const leadIn = before && ENDS_IN_COLON.test(before.text) ? [before] : [];
    for (const { own, lead, ...span } of records) {
      const path = lead ? [{ ...span, text: lead }] : [];
      this.add({ ...span, text: own }, { headings, leads: [...leads, ...leadIn, ...path] });
    }
    return records.length > 0;
  }

  /** Gives the last sentence, if a paragraph ends the blocks. */
  blocks(nodes: readonly Nodes[], outer: Frame): Phrase | undefined {
    let [frame, before]: [Frame, Phrase | undefined] = [outer, undefined];
    for (const [index, node] of nodes.entries()) {
      const [span, next, leadIn] = [spanOf(node), nodes[index + 1]?.type, before];
      const heading = next && this.headingOf(node);
      before = undefined;
      if (heading) {
        const headings = frame.headings.filter(({ depth }) => depth < heading.depth);
        this.add(heading, { ...frame, headings }, true);
        frame = { ...frame, headings: [...headings, heading] };
      } else if (node.type === 'list') this.list(node, frame, leadIn);
      else if (node.type === 'table') this.table(node, frame, leadIn);
      else if (node.type === 'blockquote') this.blocks(node.children, frame);
      else if (node.type === 'code') {
        const offset = Math.max(span.start, this.source.indexOf(node.value, span.start));
        if (this.records(node.value, offset, frame, leadIn)) continue;
        const leads = leadIn && ENDS_IN_COLON.test(leadIn.text) ? [...frame.leads, leadIn] : frame.leads;
        this.add(
          {
            ...span,
            text: node.value
              .trim()
              .replace(/\s*\n\s*/g, ' ⏎ ')
              .replace(/\s+/g, ' '),
          },
          { ...frame, leads },
        );
      } else if (node.type === 'paragraph' || node.type === 'heading') {
        if (this.records(textAt(this.source, span), span.start, frame, leadIn)) continue;
        before = this.paragraph(node, frame, next !== undefined);
      }
    }
    return before;
  }
}

const segmenter = (tables: TableUnit) =>
  remembered((text): Segment[] => {
    const records = recordsOf(text);
    if (records?.length) return records;
    const reader = new Reader(text, tables);
    reader.blocks(parseMarkdown(text).children, { headings: [], leads: [] });
    return reader.found;
  });

export const sourceSegments = segmenter('rows');
export const answerSegments = segmenter('cells');
