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
