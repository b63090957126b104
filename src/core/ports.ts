import type { Span, Verdict } from './evidence';
import type { Mode } from './score';

export interface Embedder {
  /** One unit vector a text. */
  embed(texts: string[]): Promise<number[][]>;
}

export interface Pair {
  premise: string;
  hypothesis: string;
}

/** Logits. */
export type Entailment = [entailment: number, neutral: number, contradiction: number];

export interface Entailer {
  entail(pairs: Pair[]): Promise<Entailment[]>;
}

/** What written text may look like. Every shape is bounded, so a judge cannot run on. */
export type OutputShape =
  | { kind: 'lines'; min: number; max: number; maxTokens: number }
  | { kind: 'text'; maxTokens: number }
  /** Free text in a model's own format, which the caller parses. */
  | { kind: 'raw'; maxTokens: number };

export interface Judge {
  /** One probability per label for each question; the shared prefix is read once. */
  choose(prefix: string, questions: string[], labels: string[]): Promise<number[][]>;
  /** The reply's lines; one entry, for text. The prefix is shared with the calls before and after. */
  write(prefix: string, request: string, shape: OutputShape, system?: string): Promise<string[]>;
}

/** A statement to check, with the span of text that it came from. */
export interface Claim extends Span {
  /** Reads by itself: a bare "Yes." is spelled out from the question. */
  text: string;
  /** The part of `text` that the writer asserted, without what was borrowed from the question or a lead-in. */
  own: string;
  /** The claim is that `text` is false, as when the answer is "No." */
  denied?: boolean;
}

export interface SourceSpan extends Span {
  index: number;
}

export interface Support {
  verdict: Verdict;
  /** The probability that the sources support the claim. */
  probability: number;
  /** The probability that they contradict it. */
  contradiction: number;
  sources: SourceSpan[];
  by: Mode;
}

/** Answers the question behind most metrics: do these sources support this claim? One entry a claim. */
export interface Checker {
  check(claims: Claim[], sources: string[], question?: string): Promise<Support[]>;
}

/** Choices that change what the models are asked, and so are fixed for a run. */
export interface Method {
  /** In quick mode, the judge decides the claims that the quick checker is unsure of. */
  secondOpinion?: boolean;
  /** The judge writes its feedback before it grades. */
  feedbackFirst?: boolean;
  /** `answer_relevance` rewords the question, where by default it writes questions from the answer. */
  rewordQuestion?: boolean;
  judgeFormat?: 'chat' | 'prometheus';
}

export interface Models {
  embedder: Embedder;
  entailer: Entailer;
  judge: Judge;
}

export type Port = keyof Models;

/** A model as it ran. */
export interface ModelRecord {
  id: string;
  revision: string;
  precision: string;
  device: string;
  /** For a local judge: whether it rolls back to a shared prefix correctly, and so need not read it again. */
  rollback?: boolean;
  /** Set when the model failed its known-answer check. */
  warning?: string;
}

export interface Loaded<Model> {
  model: Model;
  record: ModelRecord;
}

/** Gives each model when it is first needed. */
export type ModelSource = { [P in Port]: () => Promise<Loaded<Models[P]>> };

export interface Ports extends Models {
  mode: Mode;
  method: Method;
  checker: Checker;
}

/** Results of model calls, by a hash of the model and the input. */
export interface CallCache {
  get(keys: string[]): Promise<unknown[]>;
  put(entries: [key: string, value: unknown][]): Promise<void>;
}
