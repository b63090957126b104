import { TEST_SET_FORMAT, tidyCase, type TestSet } from '../core/test-set';

/** Each text has a line of its own, and nothing is written that changes by itself, so a diff shows only what was edited. */
export function testSetFile({ name, cases }: Pick<TestSet, 'name' | 'cases'>): string {
  const text = JSON.stringify({ format: TEST_SET_FORMAT, test_set: name, cases: cases.map(tidyCase) }, null, 2);
  // These would reorder the lines of a diff on the screen.
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${text.replace(/[\p{Bidi_Control}\u007f-\u009f\u2028\u2029]/gu, escaped)}\n`;
}

export const testSetFileName = (name: string): string =>
  `${
    name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-') ?? 'test-set'
  }.json`;
