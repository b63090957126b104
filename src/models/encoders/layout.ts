// The inputs of a checker's graph. training/batches.py lays out the same for training.
import { at, sum } from '../../core/lists';
import { clamp } from '../../core/numbers';
import { HINTS, SENTENCES_IN_VIEW } from '../../core/ports';
import type { Input } from './network';
import type { HintedToken } from './tokenizer';
import type { WordTable } from './word-table';

/** Tokens further apart than this are all equally far. */
const REACH = 96;
const HIDDEN = -1e9;

/** What reading some source tokens leaves: each layer's keys and then its values, as [halves, tokens, width]. */
export interface Memory {
  values: Float32Array;
  tokens: number;
}

export interface Shape {
  layers: number;
  words: WordTable;
}

function distancesOf(positions: readonly number[]): Input {
  const distances = new Int32Array(positions.length ** 2);
  let cell = 0;
  for (const from of positions) for (const to of positions) distances[cell++] = clamp(from - to, -REACH, REACH) + REACH;
  return [distances, [positions.length, positions.length]];
}

export function joinedMemories(memories: readonly Memory[], { layers, words: { width } }: Shape): Memory {
  const tokens = sum(memories.map((memory) => memory.tokens));
  const values = new Float32Array(2 * layers * tokens * width);
  let written = 0;
  for (let half = 0; half < 2 * layers; half++)
    for (const memory of memories) {
      const size = memory.tokens * width;
      values.set(memory.values.subarray(half * size, (half + 1) * size), written);
      written += size;
    }
  return { values, tokens };
}

/** A window has no memory: it is given one token that it cannot see, and takes no hints. */
export function windowInputs(ids: readonly number[], { layers, words }: Shape): Record<string, Input> {
  const size = ids.length;
  const hidden = new Float32Array(size * (1 + size));
  for (let token = 0; token < size; token++) hidden[token * (1 + size)] = HIDDEN;
  return {
    words: [words.rows(ids), [size, words.width]],
    hints: [new Float32Array(size * HINTS.length), [size, HINTS.length]],
    distances: distancesOf(ids.map((_, position) => position)),
    hidden: [hidden, [size, 1 + size]],
    memory: [new Float32Array(2 * layers * words.width), [2 * layers, 1, words.width]],
    wanted: [BigInt64Array.of(1n), [1]],
  };
}

/** `parts` are the question and then some sentences. Each sees the sources, the question, itself and the last few before it. */
export function replyInputs(
  parts: readonly HintedToken[][],
  memory: Memory,
  { layers, words }: Shape,
): Record<string, Input> {
  const tokens = parts.flatMap((part, index) => part.map((token) => ({ ...token, part: index })));
  const [size, seen] = [tokens.length, memory.tokens + tokens.length];
  const [hints, hidden] = [new Float32Array(size * HINTS.length), new Float32Array(size * seen)];
  tokens.forEach(({ hint, part }, token) => {
    hints[token * HINTS.length + hint] = 1;
    for (let other = 0; other < size; other++) {
      const itsPart = at(tokens, other).part;
      const isInView = itsPart === 0 || (itsPart <= part && itsPart >= part - SENTENCES_IN_VIEW);
      if (!isInView) hidden[token * seen + memory.tokens + other] = HIDDEN;
    }
  });
  return {
    words: [words.rows(tokens.map(({ id }) => id)), [size, words.width]],
    hints: [hints, [size, HINTS.length]],
    distances: distancesOf(tokens.map((_, position) => position)),
    hidden: [hidden, [size, seen]],
    memory: [memory.values, [2 * layers, memory.tokens, words.width]],
    wanted: [BigInt64Array.of(BigInt(size)), [1]],
  };
}
