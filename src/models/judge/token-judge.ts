import { CellFailure } from '../../core/errors';
import { at, inTurn, unique, sum } from '../../core/lists';
import type { Judge, OutputShape } from '../../core/ports';
import { chatFrame, type ChatConfig } from './chat-format';
import { defused, grammarFor, readReply } from './reply';
import { clamp } from '../../core/numbers';
import { spellingsOf, verdictFrom } from './odds';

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

/** Windows resets a graphics device that works for two seconds without a break, so reading is done in slices. */
const SLICE = { firstTokens: 32, fewestTokens: 8, milliseconds: 500 };
/** These keep a running state in place of their tokens, and so cannot go back. */
const RECURRENT = /qwen3_5|qwen3_next|rwkv|mamba/;

function probabilitiesOf(logits: Float32Array, groups: readonly number[][]): number[] {
  const top = logits.reduce((most, logit) => Math.max(most, logit), -Infinity);
  const total = logits.reduce((all, logit) => all + Math.exp(logit - top), 0);
  return groups.map((ids) => sum(ids.map((id) => Math.exp(at(logits, id) - top))) / total);
}

/** A judge that reads only what differs from its last prompt. Calls must not overlap. */
export class TokenJudge implements Judge {
  /** Off for an engine that gives wrong logits after a rollback. */
  rollsBack = true;
  readonly usage = { read: 0 };
  /** How many tokens it reads at a time, by this device's measured speed. */
  sliceTokens = SLICE.firstTokens;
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
    const mayRollBack = this.rollsBack && !this.isRecurrent;
    while (mayRollBack && shared < tokens.length - 1 && tokens[shared] === this.held[shared]) shared++;
    await this.engine.keep(shared);
    this.held = tokens;
    this.usage.read += tokens.length - shared;
    return tokens.slice(shared);
  }

  get isRecurrent(): boolean {
    return RECURRENT.test(this.engine.config.model_type ?? '');
  }

  forget(): void {
    this.held = [];
  }

  private async readSlice(tokens: number[]): Promise<Float32Array> {
    const began = performance.now();
    const logits = await this.engine.read(tokens);
    const fitting = Math.floor((tokens.length * SLICE.milliseconds) / Math.max(1, performance.now() - began));
    // A short read is mostly overhead, and says little of the speed.
    if (tokens.length >= this.sliceTokens)
      this.sliceTokens = clamp(
        fitting,
        SLICE.fewestTokens,
        Math.min(4 * tokens.length, this.engine.config.prefill_chunk_size ?? 1024),
      );
    return logits;
  }

  /** Reads all but the last slice, and gives that. */
  private async readAhead(tokens: number[]): Promise<number[]> {
    const rest = await this.unread(tokens);
    while (rest.length > this.sliceTokens) await this.readSlice(rest.splice(0, this.sliceTokens));
    return rest;
  }

  /** The logits of the reply's first token. */
  async logits(prefix: string, question: string): Promise<Float32Array> {
    return this.readSlice(await this.readAhead(this.prompt(prefix, question, 1)));
  }

  choose(prefix: string, questions: string[], labels: string[]): Promise<number[][]> {
    // Some tokenizers put a word-start token of its own before a digit.
    const ids = labels.map((label) => this.engine.encode(label)).map((tokens) => at(tokens, tokens.length - 1));
    if (unique(ids).length < labels.length)
      throw new CellFailure('bad_reply', `The judge cannot tell ${labels.join(', ')} apart.`);
    const groups = labels.map((label, index) => {
      const others = spellingsOf(label)
        .map((text) => this.engine.encode(text))
        .filter((tokens) => tokens.length === 1);
      return unique([at(ids, index), ...others.flat()]);
    });
    return inTurn(questions, async (question) =>
      verdictFrom(probabilitiesOf(await this.logits(prefix, question), groups), labels),
    );
  }

  async write(prefix: string, request: string, shape: OutputShape, system?: string): Promise<string[]> {
    const tokens = await this.readAhead(this.prompt(prefix, request, shape.maxTokens, system));
    const { text, wasCut } = await this.engine.generate(tokens, shape.maxTokens, grammarFor(shape));
    return readReply(text, wasCut, shape);
  }
}
