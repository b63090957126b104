import type { Retrieval } from '../core/lab';
import { at } from '../core/lists';
import type { Embedder } from '../core/ports';
import { plain } from '../text/structure/plain';
import type { Chunk } from './chunks';
import { KeywordIndex } from './keywords';

const CHUNKS_EMBEDDED_AT_ONCE = 16;
/** Reciprocal rank fusion (Cormack et al., 2009): its constant, and how far down each list it looks. */
const FUSION = { offset: 60, depth: 100 };

/** The positions of the `count` highest scores, best first. */
export function highest(scores: Float32Array, count: number): number[] {
  const top: number[] = [];
  scores.forEach((score, position) => {
    if (score <= (top.length < count ? -Infinity : at(scores, at(top, count - 1)))) return;
    top.splice(top.findLastIndex((other) => at(scores, other) >= score) + 1, 0, position);
    top.length = Math.min(top.length, count);
  });
  return top;
}

function cosines(vectors: readonly Float32Array[], query: Float32Array): Float32Array {
  return Float32Array.from(vectors, (vector) => {
    let total = 0;
    for (let index = 0; index < query.length; index++) total += (vector[index] as number) * (query[index] as number);
    return total;
  });
}

export interface Index {
  chunks: readonly Chunk[];
  search(question: string, k: number): Promise<Chunk[]>;
}

export async function buildIndex(
  chunks: readonly Chunk[],
  retriever: Retrieval['retriever'],
  embedder: Embedder,
  onChunk?: (done: number) => void,
): Promise<Index> {
  const [keywords, vectors] = [new KeywordIndex(), [] as Float32Array[]];
  const embed = async (texts: string[]): Promise<Float32Array[]> =>
    (await embedder.embed(texts.map(plain))).map((vector) => Float32Array.from(vector));
  for (let from = 0; from < chunks.length; from += CHUNKS_EMBEDDED_AT_ONCE) {
    const texts = chunks.slice(from, from + CHUNKS_EMBEDDED_AT_ONCE).map(({ text }) => text);
    if (retriever !== 'embeddings') for (const text of texts) keywords.add(text);
    if (retriever !== 'bm25') vectors.push(...(await embed(texts)));
    onChunk?.(from + texts.length);
  }

  async function scores(question: string): Promise<Float32Array> {
    if (retriever === 'bm25') return keywords.scores(question);
    const byMeaning = cosines(vectors, at(await embed([question]), 0));
    if (retriever === 'embeddings') return byMeaning;
    const fused = new Float32Array(chunks.length);
    for (const list of [byMeaning, keywords.scores(question)]) {
      highest(list, FUSION.depth).forEach(
        (position, rank) => (fused[position] = at(fused, position) + 1 / (FUSION.offset + rank + 1)),
      );
    }
    return fused;
  }
  return {
    chunks,
    search: async (question, k) => highest(await scores(question), k).map((position) => at(chunks, position)),
  };
}
