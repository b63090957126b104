import { CellFailure } from '../../core/errors';
import { at, inTurn, unique } from '../../core/lists';
import { round, softmax } from '../../core/numbers';
import type { Judge, OutputShape } from '../../core/ports';
import { chatFrame, type ChatConfig } from './chat-format';
import { defused, grammarFor, readReply } from './reply';

/** A language model that remembers the tokens it has read. */
export interface Engine {
  config: ChatConfig;
  /** The most tokens that it can hold. */
  window: number;
  encode(text: string): number[];
  /** Forgets all but the first `length` tokens. */
  keep(length: number): Promise<void>;
  /** Reads on, and gives the logits of the next token. */
  read(tokens: number[]): Promise<Float32Array>;
  generate(tokens: number[], maxTokens: number, grammar?: string): Promise<{ text: string; wasCut: boolean }>;
  /** Frees the graphics device's memory. */
  unload: () => Promise<void>;
}

/** A judge that reads only what differs from its last prompt. Calls must not overlap. */
export class TokenJudge implements Judge {
  /** Off for an engine that gives wrong logits after a rollback. */
  rollsBack = true;
  readonly usage = { read: 0 };
  private held: number[] = [];

  constructor(private readonly engine: Engine) {}

  /** The parts are always encoded apart, since encoding them joined can give other tokens. */
  private prompt(prefix: string, request: string, room: number, system?: string): number[] {
    const { config, window } = this.engine;
    const { head, tail } = chatFrame(config, system);
    const parts = [head, defused(prefix), defused(request), tail]
      .filter(Boolean)
      .flatMap((text) => this.engine.encode(text));
    const tokens = [...(config.conv_template.system_prefix_token_ids ?? []), ...parts];
    if (tokens.length + room <= window) return tokens;
    throw new CellFailure('too_long', `This takes ${tokens.length + room} tokens, and the judge can hold ${window}.`);
  }

  /** Rolls back to what `tokens` share with the last prompt, and gives the rest. */
  private async unread(tokens: number[]): Promise<number[]> {
    let shared = 0;
    while (this.rollsBack && shared < tokens.length - 1 && tokens[shared] === this.held[shared]) shared++;
    await this.engine.keep(shared);
    this.held = tokens;
    this.usage.read += tokens.length - shared;
    return tokens.slice(shared);
  }

  forget(): void {
    this.held = [];
  }

  choose(prefix: string, questions: string[], labels: string[]): Promise<number[][]> {
    // Some tokenizers put a word-start token of its own before a digit.
    const ids = labels.map((label) => this.engine.encode(label)).map((tokens) => at(tokens, tokens.length - 1));
    if (unique(ids).length < labels.length)
      throw new CellFailure('bad_reply', `The judge cannot tell ${labels.join(', ')} apart.`);
    return inTurn(questions, async (question) => {
      const logits = await this.engine.read(await this.unread(this.prompt(prefix, question, 1)));
      const probabilities = softmax(ids.map((id) => at(logits, id)));
      if (!probabilities.every(Number.isFinite))
        throw new CellFailure('bad_reply', 'The judge gave no usable probabilities.');
      return probabilities.map((probability) => round(probability, 5));
    });
  }

  async write(prefix: string, request: string, shape: OutputShape, system?: string): Promise<string[]> {
    const tokens = await this.unread(this.prompt(prefix, request, shape.maxTokens, system));
    const { text, wasCut } = await this.engine.generate(tokens, shape.maxTokens, grammarFor(shape));
    return readReply(text, wasCut, shape);
  }
}
