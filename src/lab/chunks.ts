import type { Span } from '../core/evidence';
import type { LabDocument } from '../core/lab';
import { at } from '../core/lists';
import { sentences, textAt } from '../text/structure/sentences';
import { estimateTokens, packed, pieces } from '../text/token-budget';

export interface Chunk extends Span {
  /** The document's name and the chunk's number in it. */
  id: string;
  document: LabDocument;
  text: string;
}

const spaced = (text: string): string => text.replace(/\s+/g, ' ').trim();

function spansOf(text: string, size: number): Span[] {
  const parts = sentences(text).flatMap((span) => pieces(text, span, size));
  return packed(parts, (span) => estimateTokens(textAt(text, span)), size).map((group) => ({
    start: at(group, 0).start,
    end: at(group, group.length - 1).end,
  }));
}

/** Whole sentences, up to `size` tokens a chunk. A chunk that repeats an earlier one, as a footer does, is left out. */
export function chunksOf(documents: readonly LabDocument[], size: number): Chunk[] {
  const seen = new Set<string>();
  return documents
    .flatMap((document) =>
      spansOf(document.text, size).map((span, index) => ({
        ...span,
        id: `${document.name}#${index + 1}`,
        document,
        text: textAt(document.text, span),
      })),
    )
    .filter(({ text }) => !seen.has(spaced(text)) && seen.add(spaced(text)));
}

/** The chunks that share at least half of themselves, or of the passage, with a passage of the documents. */
export function chunksAt(passage: string, chunks: readonly Chunk[]): Chunk[] {
  const starts = new Map<LabDocument, number>();
  return chunks.filter(({ document, start, end }) => {
    const from = starts.get(document) ?? document.text.indexOf(passage);
    starts.set(document, from);
    return (
      from >= 0 &&
      2 * (Math.min(end, from + passage.length) - Math.max(start, from)) >= Math.min(end - start, passage.length)
    );
  });
}
