import type { Span } from '../../src/core/evidence';
import type { Asked, Finding, Role } from '../../src/core/ports';

/** A sentence, with as much as is known of it. */
export interface Sentence {
  text: string;
  /** The sentence just before it. A true sentence and its false variants all come after the same one. */
  after?: Sentence;
  role?: Role;
  supported?: boolean;
  /** For one that is not supported: whether the sources say otherwise, or only do not say it. */
  contradicted?: boolean;
  /** The words at fault. */
  faults?: Span[];
  /** The true wording, by which its backing lines are found. */
  truth?: string;
}

export interface Reply {
  question?: string;
  /** Each stands later in the list than the one that it comes after. */
  sentences: Sentence[];
  /** The sources that the reply draws on. */
  needs?: number[];
}

/** A question beside some of the sources, or beside an answer. */
export interface Query {
  asked: Asked;
  /** The sources in view, from 0. */
  view: number[];
  answer?: string;
  findings: Partial<Record<Finding, boolean>>;
}

/** Sources, which are read once, and all the replies that are checked against them. */
export interface Lesson {
  sources: string[];
  replies: Reply[];
  queries?: Query[];
}

export type Chance = (probability: number) => boolean;

/** Sets each sentence after the one before it. */
export function inSequence(sentences: Sentence[]): Sentence[] {
  sentences.forEach((sentence, index) => (sentence.after = sentences[index - 1]));
  return sentences;
}

const WORD = /\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana}|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

/** Where a false claim differs from its true twin. Nothing, if it only drops words or has little in common with it. */
export function difference(wrong: string, right: string): Span[] | undefined {
  const [mine, theirs] = [[...wrong.matchAll(WORD)], right.match(WORD) ?? []];
  const head = mine.findIndex(([word], index) => word !== theirs[index]);
  const tail = mine.findLastIndex(([word], index) => word !== theirs[index + theirs.length - mine.length]);
  const [first, last] = [mine[head], mine[tail]];
  if (!first || !last || tail < head || tail - head > Math.max(3, 0.7 * mine.length)) return undefined;
  return [{ start: first.index, end: last.index + last[0].length }];
}
