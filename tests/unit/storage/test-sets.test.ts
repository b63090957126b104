import '../../support/store';
import fc from 'fast-check';
import { beforeEach, expect, it } from 'vitest';
import { askedKey, tidyCase } from '../../../src/core/test-set';
import { readTable } from '../../../src/import/files/read-table';
import { interpret } from '../../../src/import/interpret';
import { eraseAll } from '../../../src/storage/backup';
import { uncopiedWork } from '../../../src/storage/copies';
import { addCases, listTestSets, renameTestSet, replaceCases, saveCase } from '../../../src/storage/test-sets';
import { storedRuns } from '../../../src/workers/data/stored-runs';
import { testSets } from '../../../src/workers/data/test-sets';

const refund = { id: 'a', question: 'Can I get a refund?', reference: ['No.'] };
const hours = { id: 'b', question: 'When do you open?' };
const support = { name: 'Support' };
const opened = (content, name = 'set.json', id?) => testSets.importTestSet({ file: new File([content], name), id });
const fileOf = (cases, more = {}) => JSON.stringify({ format: 1, test_set: 'Support', cases, ...more });
const storedCases = async () => (await listTestSets()).map(({ cases }) => cases);
const restore = (backup) => storedRuns.restore(backup, () => {});
beforeEach(eraseAll);

it('any set comes back from its file exactly, and is written the same again', async () => {
  const awkward = fc.constantFrom('[1] a', 'a|b', '{"answer": 1}', 'one\ntwo', '\u202eabc', '007', 'None', '[]');
  const text = fc
    .oneof(awkward, fc.string({ unit: 'binary' }))
    .map((one) => one.trim())
    .filter(Boolean);
  const texts = fc.array(text, { maxLength: 3 });
  const one = fc.record(
    {
      id: text,
      question: text,
      history: fc.array(fc.record({ role: fc.constantFrom('user', 'assistant'), content: text }), { maxLength: 2 }),
      reference: texts,
      reference_contexts: texts,
      columns: fc.dictionary(fc.constantFrom('answer', 'id', 'a.b', 'messages'), fc.oneof(text, fc.integer())),
    },
    { requiredKeys: ['id', 'question'] },
  );
  const sets = fc.uniqueArray(one.map(tidyCase), { minLength: 1, maxLength: 4, selector: ({ id }) => id });
  await fc.assert(
    fc.asyncProperty(sets, async (cases) => {
      await eraseAll();
      const file = await testSets.exportTestSet((await addCases(support, cases)).setId);
      await eraseAll();
      const { setId } = await opened(file);
      expect(await listTestSets()).toMatchObject([{ ...support, cases }]);
      expect(await (await testSets.exportTestSet(setId)).text()).toBe(await file.text());
    }),
    { numRuns: 40 },
  );
});

it('an edit changes one line of the file', async () => {
  const { setId } = await addCases(support, [refund, hours]);
  const lines = async () => (await (await testSets.exportTestSet(setId)).text()).split('\n');
  const before = await lines();
  await saveCase(support, { ...refund, reference: ['Yes.'] }, refund);
  expect((await lines()).filter((line, index) => line !== before[index])).toEqual(['        "Yes."']);
});

it('the commands read the file as rows, and guess nothing from its other columns', async () => {
  const history = [
    { role: 'user', content: 'Hello' },
    { role: 'assistant', content: 'Hi' },
  ];
  const cases = [{ ...refund, history, reference_contexts: ['a|b'], columns: { result: 'ok' } }, hours];
  const { samples, questions } = interpret(await readTable(new Blob([fileOf(cases)]), 'set.json'));
  expect(questions).toEqual([]);
  expect(samples).toEqual([
    { ...refund, history, reference_contexts: ['a|b'], extra: { result: 'ok' } },
    { ...hours, extra: {} },
  ]);
});

it.each([
  [fileOf([{ ...refund, refrence: 'No.' }]), 'The case "a": "refrence" is not known'],
  [fileOf([refund, { question: 'Why?' }]), 'Case 2: "id" is missing'],
  [fileOf([refund, refund]), 'Two cases have the id "a"'],
  [fileOf([refund], { format: 2 }), 'newer version'],
])('a faulty file is refused with its cause: %#', async (file, cause) => {
  await expect(opened(file)).rejects.toThrow(cause);
  expect(await listTestSets()).toEqual([]);
});

it('a file adds its new cases, and changes a stored one only when the user says so', async () => {
  await addCases(support, [refund]);
  const changed = { ...refund, reference: ['Yes.'] };
  const { setId, differing } = await opened(fileOf([changed, hours]));
  expect(await storedCases()).toEqual([[refund, hours]]);
  await replaceCases(setId, differing);
  expect(await storedCases()).toEqual([[changed, hours]]);
});

it('a table adds each question once, however often it is imported', async () => {
  const { setId } = await addCases(support, []);
  const table = 'Question,Expected answer\nWhen do you open?,Nine\nwhen do you open,Nine\nWhere?,Here\n';
  expect((await opened(table, 'golden.csv', setId)).notes).toEqual([expect.stringContaining('1 row')]);
  expect(await opened(table, 'golden.csv', setId)).toMatchObject({ added: [], differing: [], unchanged: 2 });
  expect(await storedCases()).toMatchObject([[{ reference: ['Nine'] }, { reference: ['Here'] }]]);
});

it('refuses a question twice, an edit of a case that has changed meanwhile, and a name that is taken', async () => {
  await saveCase(support, refund);
  await expect(saveCase(support, { id: 'c', question: 'can i get a  refund' })).rejects.toThrow('already, as a');
  await saveCase(support, { ...refund, question: 'Any refunds?' }, refund);
  await expect(saveCase(support, { ...refund, reference: ['Yes.'] }, refund)).rejects.toThrow('another tab');
  await expect(renameTestSet((await saveCase({ name: 'Other' }, hours)).id, 'support')).rejects.toThrow('already');
});

it('questions differ by their numbers, and by what was said before them', () => {
  const after = (content) => ({ question: 'And now?', history: [{ role: 'user', content }] });
  const asked = [...['1.5 kg?', '15 kg?', '-15 kg?'].map((question) => ({ question })), after('A'), after('B')];
  expect(new Set(asked.map(askedKey)).size).toBe(asked.length);
});

it('a backup holds the sets, and restoring it loses neither its version of a case nor the stored one', async () => {
  await addCases(support, [refund, hours]);
  expect((await uncopiedWork()).uncopied).toEqual({ testSets: 1 });
  const backup = await storedRuns.backup();
  expect((await uncopiedWork()).uncopied).toEqual({});
  await eraseAll();
  await restore(backup);
  expect(await storedCases()).toEqual([[refund, hours]]);
  await saveCase(support, { ...refund, reference: ['Yes.'] }, refund);
  expect((await restore(backup)).counts.copied).toEqual({ testSets: 1 });
  expect((await restore(backup)).counts.unchanged).toMatchObject({ testSets: 1 });
  expect((await storedCases()).map(([{ reference }]) => reference).sort()).toEqual([['No.'], ['Yes.']]);
});
