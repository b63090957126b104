/** A stretch of text as it was imported, in UTF-16 units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The fields of a sample that evidence can point into. */
export type TextField = 'answer' | 'contexts' | 'reference' | 'other_answers' | 'question' | 'history' | 'tool_calls';

/** A span in a field; `index` picks the item of a list field, and is 0 for the answer. */
export interface Place extends Span {
  field: TextField;
  index: number;
}

export type Verdict = 'stated' | 'implied' | 'not_mentioned' | 'contradicted';

export const isSupported = (verdict: Verdict): boolean => verdict === 'stated' || verdict === 'implied';

export interface ClaimEvidence {
  kind: 'claim';
  /** The statement that was checked, which may be worded differently from the text at `at`. */
  text: string;
  at: Place;
  verdict: Verdict;
  /** The probability that the claim is supported. */
  probability: number;
  /** The probability that the sources contradict it. Older runs lack it. */
  contradiction?: number;
  /** The source sentences closest to the claim, best first. */
  sources: Place[];
  /** The words at fault in a flagged claim, else those that the sources lack. They are spans in the same text as `at`. */
  absent: Span[];
  /** Set when the claim is contradicted in a figure. */
  wrongFigure?: boolean;
  /** The sums and conversions behind its figures, such as "$12 × 12 = $144"; for a wrong sum, the right one. */
  workings?: string[];
  by: 'quick' | 'judge';
  /** What the claim counts as in this metric, where that is more than its verdict. */
  tag?:
    'tp' | 'fp' | 'fn' | 'high' | 'medium' | 'low' | 'relevant_noise' | 'irrelevant_noise' | 'uncited' | 'least_sure';
  /** The part of a claim, from 0 to 1, that was credited as right. */
  credit?: number;
}

export interface PassageEvidence {
  kind: 'passage';
  index: number;
  /** From 0 (unrelated) to 1. */
  grade: number;
  useful: boolean;
  /** The sentence that bears most on the grade. */
  best?: Place;
}

/** The passage of the user's documents that comes closest to a question which the row's own passages do not answer. */
export interface DocumentEvidence {
  kind: 'document';
  /** The document's name. */
  name: string;
  text: string;
  /** The sentence of `text` that bears most on the question. */
  best?: Span;
  /** Whether the documents hold the answer, so that the search should have found this. */
  answers: boolean;
}

export interface EntityEvidence {
  kind: 'entity';
  text: string;
  at: Place;
  found?: Place;
}

export interface CitationEvidence {
  kind: 'citation';
  marker: string;
  at: Place;
  /** The sentence that carries the marker. */
  claim: Place;
  /** The passages that the marker names; none when it points nowhere. */
  passages: number[];
  supported: boolean;
}

export interface MarkerEvidence {
  kind: 'marker';
  type: 'hedge' | 'absolute' | 'refusal' | 'no_fact';
  text: string;
  at: Place;
}

export interface ConflictEvidence {
  kind: 'conflict';
  /** Two statements that disagree, or one whose reasoning does not hold. */
  at: Place[];
  probability: number;
}

export interface ComparisonEvidence {
  kind: 'comparison';
  /** What was compared, such as "Reference" or "A question that the answer would answer". */
  label: string;
  text: string;
  value: number;
}

export interface LevelsEvidence {
  kind: 'levels';
  criterion: string;
  levels: { label: string; description: string; probability: number }[];
}

export interface FeedbackEvidence {
  kind: 'feedback';
  text: string;
  /** Feedback written after the score explains it, but had no part in it. */
  written: 'before' | 'after';
  /** The claim in the answer that it is about, if it is about one. */
  claim?: Span;
}

export interface NoteEvidence {
  kind: 'note';
  text: string;
}

/** A finding about what an assistant did or said: a call, a claimed action, a broken rule. */
export interface StepEvidence {
  kind: 'step';
  sound: boolean;
  text: string;
  /** The words that it is about, if any. */
  at: Place[];
  /** The call that it is about, among the row's `tool_calls`. */
  call?: number;
}

/** One reason for a score. `kind` tells which fields it has. */
export type Evidence =
  | StepEvidence
  | ClaimEvidence
  | PassageEvidence
  | DocumentEvidence
  | EntityEvidence
  | CitationEvidence
  | MarkerEvidence
  | ConflictEvidence
  | ComparisonEvidence
  | LevelsEvidence
  | FeedbackEvidence
  | NoteEvidence;

export type EvidenceOf<K extends Evidence['kind']> = Extract<Evidence, { kind: K }>;

export function evidenceOf<K extends Evidence['kind']>(evidence: readonly Evidence[], kind: K): EvidenceOf<K>[] {
  return evidence.filter((entry): entry is EvidenceOf<K> => entry.kind === kind);
}
