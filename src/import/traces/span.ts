import type { Message } from '../logs/message';
import type { Fields } from '../table';

/** One step of a trace, whichever tool recorded it. */
export interface TraceSpan {
  line: number;
  traceId?: string;
  id?: string;
  parentId?: string;
  name?: string;
  /** `plumbing` is known to hold no source and no answer. */
  kind: 'model' | 'retriever' | 'reranker' | 'tool' | 'grader' | 'plumbing' | 'other';
  /** For a tool: the id by which a prompt refers to its call. */
  callId?: string;
  input?: unknown;
  output?: unknown;
  /** For a model call: a system prompt that stands apart from its input. */
  system?: Message[];
  failed?: boolean;
  /** Milliseconds. */
  start?: number;
  end?: number;
  tokens?: number;
  cost?: number;
  /** For a whole trace: set if it had steps that its record does not hold. */
  lacksSteps?: boolean;
  /** For a whole trace: the answer that was expected. */
  reference?: unknown;
  /** What is known of the whole trace: its model, session, release and the like. */
  columns?: Fields;
}

const KINDS: [TraceSpan['kind'], RegExp][] = [
  ['model', /^(?:llm|generation|chat|chat_model|text_completion|completion|generate_content)$/i],
  ['retriever', /^(?:retriever|retrieval|retrieve)$/i],
  ['reranker', /^rerank(?:er|ing)?$/i],
  ['plumbing', /^(?:embeddings?|parser|prompt)$/i],
  ['grader', /^(?:evaluator|guardrail)$/i],
  ['tool', /^(?:tool|execute_tool)$/i],
];

export const kindNamed = (name = ''): TraceSpan['kind'] =>
  KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? 'other';

/** A tool's name in its span's label, such as "execute_tool search", "running tool: search" or "search.tool". */
export const toolNamed = (label: string | undefined): string | undefined =>
  label &&
  (/^(?:\w+ )?(?:\w+_)?(?:tool|function)(?:[ _]call)?(?:: ?| )['"]?([\w./-]+)['"]?$/i.exec(label)?.[1] ??
    label.replace(/\.tool$/, ''));

/** Milliseconds from a date, or from a count since 1970, whose size tells its unit. */
export function timeOf(written: string | undefined): number | undefined {
  if (!written) return undefined;
  const count = Number(written);
  const time = Number.isNaN(count)
    ? Date.parse(written.replace(/^(\S+) /, '$1T'))
    : count / (count > 1e17 ? 1e6 : count > 1e14 ? 1e3 : count > 1e11 ? 1 : 1e-3);
  return Number.isNaN(time) ? undefined : time;
}
