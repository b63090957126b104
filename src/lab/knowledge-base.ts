import type { LabDocument } from '../core/lab';
import type { Embedder, KnowledgeBase } from '../core/ports';
import { chunksOf } from './chunks';
import { buildIndex } from './search';

const CHUNK_TOKENS = 120;

/** The user's documents, searched by meaning and by keywords. */
export async function knowledgeBaseOf(
  documents: readonly LabDocument[],
  embedder: Embedder,
  onProgress?: (done: number, total: number) => void,
): Promise<KnowledgeBase> {
  const chunks = chunksOf(documents, CHUNK_TOKENS);
  const index = await buildIndex(chunks, 'both', embedder, (done) => onProgress?.(done, chunks.length));
  return {
    search: async (question, count) =>
      (await index.search(question, count)).map(({ document, text }) => ({ name: document.name, text })),
  };
}
