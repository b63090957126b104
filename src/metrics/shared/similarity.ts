import { at } from '../../core/lists';
import { clamp, dot, round } from '../../core/numbers';
import type { Embedder } from '../../core/ports';
import { plain } from '../../text/structure/plain';
import { estimateTokens } from '../../text/token-budget';

/** The cosine of `text` to each of `others`; a negative one counts as 0. */
export async function similarities(embedder: Embedder, text: string, others: readonly string[]): Promise<number[]> {
  const [vector = [], ...rest] = await embedder.embed([text, ...others].map(plain));
  return rest.map((other) => clamp(round(dot(vector, other), 4)));
}

/** The cosine of `other` to `texts` read as one, from the embeddings that other metrics have already made of each. */
export async function similarityToAll(embedder: Embedder, texts: readonly string[], other: string): Promise<number> {
  const [vector = [], ...parts] = await embedder.embed([other, ...texts].map(plain));
  const weights = texts.map(estimateTokens);
  const whole = vector.map((_, axis) =>
    dot(
      weights,
      parts.map((part) => at(part, axis)),
    ),
  );
  return clamp(round(dot(vector, whole) / (Math.hypot(...whole) || 1), 4));
}
