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
  /** The file's other columns, as they were. */
  extra: Record<string, unknown>;
}

export type Field = Exclude<keyof Sample, 'id' | 'extra'>;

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
};

export const FIELDS = Object.keys(FIELD_NAMES) as Field[];

export function fieldsOf(sample: Sample): Field[] {
  return FIELDS.filter((field) => sample[field] !== undefined);
}

/** A sample without its bulk: what a table shows and searches. */
export type Preview = Pick<Sample, 'id' | 'question' | 'answer' | 'extra'>;

const asText = (value: unknown): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value as string);
const isShort = (value: unknown): boolean => asText(value).length <= 200;

export function previewOf({ id, question, answer, extra }: Sample): Preview {
  return {
    id,
    question,
    answer,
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
