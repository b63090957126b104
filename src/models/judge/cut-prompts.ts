// Some servers, Ollama among them, cut a long prompt and say nothing. Only the number of tokens that they read shows it.
import { CellFailure } from '../../core/errors';
import { at } from '../../core/lists';
import { estimateTokens } from '../../text/token-budget';

/** No server has a smaller window. */
const SMALLEST_WINDOW_TOKENS = 250;
const PADDING = '\nEnd of the text.'.repeat(3);

/** No tokenizer needs fewer: a token seldom holds more than a word, or more than eight characters. */
const fewestTokens = (text: string): number => Math.min(text.split(/\s+/).length, text.length / 8);

export class CutPrompts {
  /** From the first, short requests: each prompt's estimated size, and the tokens that the server counted. */
  private readonly samples: { size: number; read: number }[] = [];
  private isCounted?: boolean;
  /** The most that the server is known to read whole. */
  private readonly whole = { size: 0, read: SMALLEST_WINDOW_TOKENS };

  /** `count` sends a prompt, and gives the number of tokens that the server read. */
  constructor(private readonly count: (prompt: string, system: string) => Promise<number | undefined>) {}

  /** Ends the sampling. A count that is made up, or leaves out cached tokens, does not grow with the prompt. */
  calibrate(): void {
    const sorted = this.samples.toSorted((a, b) => a.size - b.size);
    const longer = sorted.filter(({ size }) => size > 4 * at(sorted, 0).size);
    this.isCounted = longer.length > 0 && longer.every(({ read }) => read > at(sorted, 0).read);
  }

  /** A prompt that was cut is read no further when more is added to it. */
  private async hasRoom(prompt: string, system: string, read: number): Promise<boolean> {
    try {
      return ((await this.count(prompt + PADDING, system)) ?? Infinity) > read;
    } catch (error) {
      // A server that refuses what is too long does not cut it.
      if (error instanceof CellFailure && error.cause === 'too_long') return true;
      throw error;
    }
  }

  /** Throws if the server read only part of this prompt. It costs a request only for the longest prompt so far. */
  async check(prompt: string, system: string, read: number | undefined): Promise<void> {
    if (!read) return;
    const [size, { whole }] = [estimateTokens(prompt), this];
    if (this.isCounted === undefined) this.samples.push({ size, read });
    if (!this.isCounted) return;
    if (read >= fewestTokens(prompt)) {
      if (read <= SMALLEST_WINDOW_TOKENS || (size <= whole.size && read <= whole.read)) return;
      if (await this.hasRoom(prompt, system, read))
        return void Object.assign(whole, { size: Math.max(size, whole.size), read: Math.max(read, whole.read) });
    }
    throw new CellFailure(
      'too_long',
      `The judge's server read only ${read} tokens of this prompt, and cut the rest. Raise its context length; for Ollama, set OLLAMA_CONTEXT_LENGTH=8192.`,
    );
  }
}
