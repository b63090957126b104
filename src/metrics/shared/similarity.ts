import { clamp, dot, round } from '../../core/numbers';
import type { Embedder } from '../../core/ports';
import { plain } from '../../text/structure/plain';

/** The cosine of `text` to each of `others`; a negative one counts as 0. */
export async function similarities(embedder: Embedder, text: string, others: readonly string[]): Promise<number[]> {
  const [vector = [], ...rest] = await embedder.embed([text, ...others].map(plain));
  return rest.map((other) => clamp(round(dot(vector, other), 4)));
}
