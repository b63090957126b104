import type { ToolCall, Turn } from './conversation';
import type { Sample } from './sample';

/** One question for the team's own assistant. */
export interface Asked {
  question: string;
  /** The conversation so far, ending in the question. */
  messages: Pick<Turn, 'role' | 'content'>[];
  /** The row's id, conversation, passages and other columns, for a body's template. */
  columns: Record<string, unknown>;
}

/** `latency` is in seconds, of the attempt that worked. */
export type Answered =
  { answer: string; contexts?: string[]; tool_calls?: ToolCall[]; latency: number } | { error: string };

export type Assistant = (asked: Asked) => Promise<Answered>;

/** These columns tell of an earlier answer. */
export const STALE_COLUMN = /^(?:error|latency|latency_ms|tokens|cost|model|release|pass_rate)$/;

/** Opens the `error` column of a row whose request failed. */
export const NO_ANSWER = 'No answer from the assistant:';

export function askingFault({ answer, extra: { error } }: Pick<Sample, 'answer' | 'extra'>): string | undefined {
  return answer === undefined && typeof error === 'string' && error.startsWith(NO_ANSWER) ? error : undefined;
}
