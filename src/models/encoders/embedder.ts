import { inTurn, range } from '../../core/lists';
import { round } from '../../core/numbers';
import type { Embedder } from '../../core/ports';
import type { Network } from './network';
import type { Tokenizer } from './tokenizer';

/** Both embedders were trained on texts of at most this many tokens. */
const WINDOW_TOKENS = 126;

/** Mean pooling over all of a text's tokens, read in windows of equal size. */
export function embedderOn(network: Network, { encode, open, close }: Tokenizer): Embedder {
  async function embedOne(text: string): Promise<number[]> {
    const tokens = encode(text);
    const count = Math.max(1, Math.ceil(tokens.length / WINDOW_TOKENS));
    const size = Math.ceil(tokens.length / count);
    const total: number[] = [];
    for (const index of range(count)) {
      const window = [open, ...tokens.slice(index * size, (index + 1) * size), close];
      const shape = [1, window.length];
      const output = await network.run({
        input_ids: [BigInt64Array.from(window, BigInt), shape],
        attention_mask: [new BigInt64Array(window.length).fill(1n), shape],
      });
      const states = output('last_hidden_state');
      const width = states.length / window.length;
      for (let position = 0; position < states.length; position++)
        total[position % width] = (total[position % width] ?? 0) + (states[position] ?? 0);
    }
    const length = Math.hypot(...total);
    return total.map((value) => round(value / length, 5));
  }

  return { embed: (texts) => inTurn(texts, embedOne) };
}
