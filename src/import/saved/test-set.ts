// A test set's own file, read exactly for the app and as a table for the commands.
import { safeParse } from 'valibot';
import { InputError } from '../../core/errors';
import {
  CASE_FIELDS,
  checkCaseCount,
  TEST_SET,
  TEST_SET_FORMAT,
  TestCaseSchema,
  tidyCase,
  type TestCase,
  type TestSet,
} from '../../core/test-set';
import { TARGETS } from '../columns/names';
import type { Format } from '../logs/format';
import type { Fields } from '../table';

function parseCase(input: unknown, index: number): TestCase {
  const result = safeParse(TestCaseSchema, input);
  if (result.success) return tidyCase(result.output as TestCase);
  const [{ path = [], message }] = result.issues;
  const id = (input as Partial<TestCase> | null)?.id;
  const keys = path.flatMap(({ key }) => (typeof key === 'string' ? key : [])).join('.');
  const name = typeof id === 'string' && id ? `The case "${id.slice(0, 60)}"` : `Case ${index + 1}`;
  throw new InputError(`${name}${keys && `: "${keys}"`} ${message}.`);
}

export function parseTestSet({ format, test_set: name, cases }: Fields): Pick<TestSet, 'name' | 'cases'> {
  if ((format ?? TEST_SET_FORMAT) !== TEST_SET_FORMAT)
    throw new InputError(`"format" must be ${TEST_SET_FORMAT}. The test set may be from a newer version of Chambers.`);
  if (typeof name !== 'string' || !name.trim() || !Array.isArray(cases))
    throw new InputError('A test set needs its name under "test_set", and a list named "cases".');
  checkCaseCount(cases.length);
  const [parsed, ids] = [cases.map(parseCase), new Set<string>()];
  const repeated = parsed.find(({ id }, index) => ids.add(id).size <= index);
  if (repeated) throw new InputError(`Two cases have the id "${repeated.id}".`);
  return { name: name.trim(), cases: parsed };
}

export const testSetFormat: Format = {
  name: TEST_SET,
  accepts: (record) => 'test_set' in record && Array.isArray(record.cases),
  read(records) {
    const cases = records.flatMap(({ cells }) => parseTestSet(cells).cases);
    if (!cases.length) throw new InputError('The test set has no cases.');
    const filled = new Set<string>(CASE_FIELDS.filter((field) => cases.some((one) => one[field] !== undefined)));
    return {
      rows: cases.map(({ columns, ...fields }, index) => ({ line: index + 1, cells: { ...columns, ...fields } })),
      // Nothing is left to be guessed from the other columns' names.
      fields: Object.fromEntries(TARGETS.map((target) => [target, filled.has(target) ? [target] : []])),
    };
  },
};
