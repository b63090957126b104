import type { Position, ToolCall, Turn } from './conversation';
import type { Place } from './evidence';
import type { RubricText } from './rubric';

/** One row of a data set. The field names are public: they appear in `--map`, `inspect` and exports. */
export interface Sample {
  id: string;
  question?: string;
  answer?: string;
  /** Retrieved passages, best first. An empty list means that retrieval found nothing. */
  contexts?: string[];
  /** Acceptable answers; the best match counts. */
  reference?: string[];
  reference_contexts?: string[];
  context_ids?: string[];
  reference_context_ids?: string[];
  answer_b?: string;
  other_answers?: string[];
  rubric?: RubricText;
  /** The id that the turns of one conversation share. */
  conversation?: string;
  /** What was said before the answer, oldest first, but for the question. */
  history?: Turn[];
  /** The calls made since the question. */
  tool_calls?: ToolCall[];
  reference_tool_calls?: ToolCall[];
  /** How the conversation should end. */
  expected_outcome?: string;
  /** The kinds of source that the answer had and the file does not hold as text, such as an image. */
  unread_sources?: string[];
  position?: Position;
  /** The file's other columns, as they were. */
  extra: Record<string, unknown>;
}

export type Field = Exclude<keyof Sample, 'id' | 'extra' | 'position'>;

/** A sample that is known to have the fields `F`. */
export type SampleWith<F extends Field> = Sample & Required<Pick<Sample, F>>;

export const FIELD_NAMES: Record<Field, string> = {
  question: 'question',
  answer: 'answer',
  contexts: 'retrieved passages',
  reference: 'reference answer',
  reference_contexts: 'gold passages',
  context_ids: 'retrieved passage ids',
  reference_context_ids: 'gold passage ids',
  answer_b: 'second answer',
  other_answers: 'other samples of the answer',
  rubric: 'rubric',
  conversation: 'conversation',
  history: 'earlier turns',
  tool_calls: 'tool calls',
  reference_tool_calls: 'expected tool calls',
  expected_outcome: 'expected outcome',
  unread_sources: 'unread sources',
};

export const FIELDS = Object.keys(FIELD_NAMES) as Field[];

export function fieldsOf(sample: Sample): Field[] {
  return FIELDS.filter((field) => sample[field] !== undefined);
}

/** The whole text that a place lies in. */
export function textAround(sample: Sample, { field, index }: Pick<Place, 'field' | 'index'>): string {
  if (field === 'history') return sample.history?.[index]?.content ?? '';
  if (field === 'tool_calls') return sample.tool_calls?.[index]?.result ?? '';
  return (field === 'answer' || field === 'question' ? sample[field] : sample[field]?.[index]) ?? '';
}

/** What to call the text that a place lies in. */
export function nameOfPlace({ history, tool_calls }: Sample, { field, index }: Pick<Place, 'field' | 'index'>): string {
  const speaker = history?.[index]?.role ?? 'user';
  return {
    answer: 'the answer',
    reference: 'the reference',
    contexts: `passage ${index + 1}`,
    other_answers: `sample ${index + 1}`,
    tool_calls: `the result of ${tool_calls?.[index]?.name ?? 'a call'}`,
    question: 'the user’s message',
    history: { system: 'the system prompt', user: 'an earlier message of the user', assistant: 'an earlier reply' }[
      speaker
    ],
  }[field];
}

/** A sample without its bulk: what a table shows and searches. */
export type Preview = Pick<Sample, 'id' | 'question' | 'answer' | 'conversation' | 'extra'>;

const asText = (value: unknown): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value as string);
const isShort = (value: unknown): boolean => asText(value).length <= 200;

export function previewOf({ id, question, answer, conversation, extra }: Sample): Preview {
  return {
    id,
    question,
    answer,
    ...(conversation !== undefined && { conversation }),
    extra: Object.fromEntries(Object.entries(extra).filter(([, value]) => isShort(value))),
  };
}

/** The text of one of the file's other columns; empty where the row has none. */
export function extraText({ extra }: Pick<Sample, 'extra'>, column: string): string {
  return Object.hasOwn(extra, column) ? asText(extra[column]) : '';
}

export function extraColumns(samples: readonly Pick<Sample, 'extra'>[]): string[] {
  const names = new Set<string>();
  for (const { extra } of samples) for (const name of Object.keys(extra)) names.add(name);
  return [...names];
}
