import type { Evidence } from './evidence';

/** `quick` uses small encoders on any machine, and `judge` asks a language model. */
export type Mode = 'quick' | 'judge';

export interface Provenance {
  mode: Mode;
  /** Ids of the models that took part; none for a metric that only counts. */
  models: string[];
}

export type SkipReason = 'missing_field' | 'nothing_to_check' | 'declined';

export type FailureCause = 'too_long' | 'bad_reply' | 'server_error' | 'part_failed' | 'internal';

export interface Scored {
  status: 'scored';
  value: number;
  pass: boolean;
  /** The value in a word or two, for metrics that have bands. */
  band?: string;
  parts?: Record<string, number>;
  evidence: Evidence[];
  by: Provenance;
}

export interface Skipped {
  status: 'skipped';
  reason: SkipReason;
  detail: string;
}

export interface Failed {
  status: 'failed';
  cause: FailureCause;
  detail: string;
}

/** One metric's result for one row. Only a `scored` one has a value. */
export type Score = Scored | Skipped | Failed;

/** A score without its bulk: what tables and summaries need. */
export type Brief = Pick<Scored, 'status' | 'value' | 'pass' | 'parts'> | Skipped | Failed;

export function briefOf(score: Score): Brief {
  if (score.status !== 'scored') return score;
  const { status, value, pass, parts } = score;
  return { status, value, pass, ...(parts && { parts }) };
}

export const valueOf = (brief: Brief | undefined): number | undefined =>
  brief?.status === 'scored' ? brief.value : undefined;

/** One metric's result for one row. The measurement lets new options be applied without a model. */
export interface Cell {
  score: Score;
  measurement?: unknown;
}

/** A row's cells, by metric id. */
export type Cells = Record<string, Cell>;

/** A row's scores without their evidence, by metric id. */
export type Briefs = Record<string, Brief>;

export const briefsOf = (cells: Cells): Briefs =>
  Object.fromEntries(Object.entries(cells).map(([id, { score }]) => [id, briefOf(score)]));

export const scoresOf = (cells: Cells): Record<string, Score> =>
  Object.fromEntries(Object.entries(cells).map(([id, { score }]) => [id, score]));
