import type { Span, Verdict } from './evidence';
import type { Mode } from './score';

export interface Embedder {
  /** One unit vector a text. */
  embed(texts: string[]): Promise<number[][]>;
}

/** What a sentence of a reply does, in the order of the trained models' outputs. */
export const ROLES = ['claim', 'no_fact', 'refusal'] as const;
export type Role = (typeof ROLES)[number];

/**
 * What the trained models find besides support, in the order of their outputs. Of a question: that the passages in view suffice
 * for it, that one of them helps, and that it asks for something. Of a reply's sentence: that it addresses the question.
 */
export const FINDINGS = ['suffices', 'helps', 'asks', 'addresses'] as const;
export type Finding = (typeof FINDINGS)[number];

/** What code found out about some words, in the order of the trained models' inputs. */
export const HINTS = [
  'none',
  'in_sources',
  'in_question',
  'new_word',
  'stated',
  'converted',
  'derived',
  'other_unit',
  'misplaced',
  'missing',
  'working',
  'question',
] as const;
export type Hint = (typeof HINTS)[number];

export interface HintedText {
  text: string;
  /** Where several cover a word, the last counts. */
  hints: (Span & { hint: Hint })[];
}

/** How many of the sentences before it a sentence is read after. */
export const SENTENCES_IN_VIEW = 2;

/** Part of a checker's identity. Raise it with any change to how a row becomes a page, or a page becomes tokens. */
export const PAGE_FORMAT = 1;

/** A row as a trained model reads it. */
export interface Page {
  /** The lines of the sources, in windows that are each read alone. */
  windows: string[][];
  question: HintedText;
  /** Each is read after the question and the sentences before it, with the windows in view. */
  sentences: HintedText[];
}

export interface SentenceReading {
  /** The log odds that the sources support the sentence. */
  odds: number;
  /** The log odds that they contradict it, given that they do not support it. */
  contradiction: number;
  /** Logits of `ROLES`. */
  roles: number[];
  /** Logits of `FINDINGS`. */
  findings: number[];
  /** A small sketch of the model's last layer, which profiles learn from. */
  features: number[];
  /** The parts of it that are likeliest to be at fault. */
  suspects: Span[];
  /** The lines that the model drew on most, counted through all windows, each with its share of the attention. */
  backing: [line: number, share: number][];
}

export interface Entailer {
  /** For each page, a reading of each sentence. */
  read(pages: Page[]): Promise<SentenceReading[][]>;
}

export interface Sorter {
  /** The role of each sentence in a reply to `question`. */
  sort(sentences: string[], question?: string): Promise<Role[]>;
}

export const CHECKER_NAMES = ['fast', 'standard', 'multilingual'] as const;
/** One of the trained models of quick mode. */
export type CheckerName = (typeof CHECKER_NAMES)[number];

/** What written text may look like. Every shape is bounded, so a judge cannot run on. */
export type OutputShape =
  | { kind: 'lines'; min: number; max: number; maxTokens: number }
  | { kind: 'text'; maxTokens: number }
  /** Free text in a model's own format, which the caller parses. */
  | { kind: 'raw'; maxTokens: number };

export interface Judge {
  /** One probability per label for each question; the shared prefix is read once. */
  choose(prefix: string, questions: string[], labels: string[]): Promise<number[][]>;
  /** The reply's lines; one entry, for text. The prefix is shared with the calls before and after. An empty `system` sends none. */
  write(prefix: string, request: string, shape: OutputShape, system?: string): Promise<string[]>;
}

/** A statement to check, with the span of text that it came from. */
export interface Claim extends Span {
  /** With its heading, its list's lead-in or its row and column names; a bare "Yes." comes after its question. */
  text: string;
  /** The end of `text` that stands at the span itself. */
  own: string;
  /** Where the rest of `text` is written, if in the same text. */
  borrowed?: Span[];
  /** The sentences just before, which a pronoun may point to. */
  before?: string;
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
  /** The words at fault, as spans in the claim's `text`, where the checker can tell. */
  suspects?: Span[];
  /** Set when a figure is the reason that the claim is not supported. */
  wrongFigure?: boolean;
  /** The sums and conversions behind the claim's figures, such as "$12 × 12 = $144". */
  workings?: string[];
  /** Those of its reading, if a trained model read it. */
  features?: number[];
}

/** An answer's sentences, by their roles. */
export interface Statements<C extends Claim = Claim> {
  claims: C[];
  /** Sentences that hold no fact: greetings, sympathy, offers, questions, repeating the user. */
  factless: Span[];
  /** Sentences that say that there is no answer. */
  refusals: Span[];
  /** The text refuses, and asserts nothing. */
  declined: boolean;
}

export type MarkedAnswer = Statements<Claim & { support: Support }>;

/** Answers the question behind most metrics: what do these sources support? */
export interface Checker {
  /** Gives each sentence of an answer its role, and each claim its support. */
  mark(answer: string, sources: string[], question?: string): Promise<MarkedAnswer>;
  /** For statements that are known to be claims. One entry a claim. */
  check(claims: Claim[], sources: string[], question?: string): Promise<Support[]>;
}

/** A user's message. A follow-up leans on the exchange before it. */
export interface Asked {
  question: string;
  earlier?: { question: string; answer: string };
}

/** Probabilities, as are all of a `Reader`'s figures. Each is fitted so that 0.5 is its mark. */
export interface SearchReading {
  /** That the message asks for something, and is no small talk. */
  asks: number;
  /** That the passages together hold all that is asked for. */
  suffices: number;
  /** For each passage: that it holds some of it, that it alone holds all of it, and its sentence that comes closest. */
  passages: { helps: number; answers: number; best?: Span }[];
}

/** Sets a question beside passages, with no answer in view, or beside an answer, with no passage in view. */
export interface Reader {
  asks(asked: Asked): Promise<number>;
  search(asked: Asked, passages: string[]): Promise<SearchReading>;
  /** That the answer gives the kind of thing asked for, true or not, and the sentence that does so best. */
  addresses(asked: Asked, answer: string): Promise<{ probability: number; best?: Span }>;
}

/** The documents that the assistant searches. */
export interface KnowledgeBase {
  /** Passages, best first, each with its document's name. */
  search(question: string, count: number): Promise<{ name: string; text: string }[]>;
}

/** Choices that change what the models are asked, and so are fixed for a run. */
export interface Method {
  /** In quick mode, the judge decides the claims that the quick checker is unsure of. */
  secondOpinion?: boolean;
  /** The judge writes its feedback before it grades. */
  feedbackFirst?: boolean;
  /** `answer_relevance` rewords the question, where by default it writes questions from the answer. */
  rewordQuestion?: boolean;
  /** Scores even with a judge that fails its known-answer check. No gate passes on such a run. */
  allowFailedJudge?: boolean;
  judgeFormat?: 'chat' | 'prometheus';
  /** In place of the wording that a judge in the Prometheus format is given. */
  prompts?: { system?: string; pairwise?: string };
}

export interface Models {
  embedder: Embedder;
  entailer: Entailer;
  /** The multilingual checker, in a run that gives it the rows that are not in English. */
  foreignEntailer: Entailer;
  judge: Judge;
}

export type Port = keyof Models;

/** A model as it ran. */
export interface ModelRecord {
  id: string;
  revision: string;
  precision: string;
  /** A checker's identity: its name, and the hash of its manifest. */
  adapter?: string;
  device: string;
  /** For a local judge: whether it rolls back to a shared prefix correctly, and so need not read it again. */
  rollback?: boolean;
  /** For a judge on a server: what the server says of its files, and its probabilities on some fixed questions. */
  fingerprint?: { files: string; answers: number[] };
  /** Set when the model failed its known-answer check. */
  failedCheck?: boolean;
  warning?: string;
}

export interface Loaded<Model> {
  model: Model;
  record: ModelRecord;
}

export interface Unloadable<Model> extends Loaded<Model> {
  unload(): Promise<unknown>;
}

/** Gives each model when it is first needed. */
export type ModelSource = { [P in Port]: () => Promise<Loaded<Models[P]>> };

export interface Ports extends Models {
  mode: Mode;
  method: Method;
  checker: Checker;
  sorter: Sorter;
  /** It reads with `entailer`, in either mode. */
  reader: Reader;
  /** Absent unless the user gave them. */
  documents?: KnowledgeBase;
  /** Which trained model `entailer` is; absent in a run that loads none. */
  checkerName?: CheckerName;
}

/** Results of model calls, by a hash of the model and the input. */
export interface CallCache {
  get(keys: string[]): Promise<unknown[]>;
  put(entries: [key: string, value: unknown][]): Promise<void>;
}
