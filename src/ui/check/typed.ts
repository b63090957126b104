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

/** What the form does not show of a `stored` row stays: its conversation, its tool calls and its further references. */
export function sampleOf({ question, answer, reference, passages }: Typed, stored?: Sample): Sample {
  const contexts = passages.filter((passage) => passage.trim());
  const references = [reference.trim(), ...(stored?.reference?.slice(1) ?? [])].filter(Boolean);
  const hasSamePassages = contexts.length === stored?.contexts?.length;
  return {
    id: '1',
    extra: {},
    ...stored,
    question: question.trim() || undefined,
    answer: answer.trim() || undefined,
    reference: references.length ? references : undefined,
    contexts: contexts.length || hasSamePassages ? contexts : undefined,
    // Both go by the passages' places in their list.
    ...(!hasSamePassages && {
      context_ids: undefined,
      position: stored?.position && { ...stored.position, carried: undefined },
    }),
  };
}
