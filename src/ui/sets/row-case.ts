import type { Dataset } from '../../core/run';
import type { Sample } from '../../core/sample';
import { askedKey, caseOf, type TestCase, type TestSet } from '../../core/test-set';

/** A turn is asked by itself, after what was said before it. Its passages are the assistant's to find. */
export const caseFrom = (sample: Sample): TestCase =>
  caseOf({ ...sample, conversation: undefined, contexts: undefined });

/** The case that a row was asked from, or else the one that asks the same. */
export function twinIn({ id, cases }: TestSet, sample: Sample, { asked }: Dataset): TestCase | undefined {
  const key = askedKey(caseFrom(sample));
  const own = asked?.from === id ? cases.find((one) => one.id === sample.id) : undefined;
  return own ?? cases.find((one) => askedKey(one) === key);
}
