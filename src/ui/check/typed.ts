import type { Sample } from '../../core/sample';

/** A sample as it stands in a form. */
export interface Typed {
  question: string;
  answer: string;
  reference: string;
  passages: string[];
}

export function typedOf({
  question = '',
  answer = '',
  reference: [reference = ''] = [],
  contexts = [],
}: Partial<Sample> = {}): Typed {
  return { question, answer, reference, passages: contexts.length ? [...contexts] : [''] };
}

export function sampleOf({ question, answer, reference, passages }: Typed): Sample {
  const contexts = passages.filter((passage) => passage.trim());
  return {
    id: '1',
    question: question.trim() || undefined,
    answer: answer.trim() || undefined,
    reference: reference.trim() ? [reference.trim()] : undefined,
    contexts: contexts.length ? contexts : undefined,
    extra: {},
  };
}
