// The library takes its rows through the same door as `eval`, and runs them in the same loop.
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createSession, evaluate, readRows } from '../../src/cli/library';
import { InputError } from '../../src/core/errors';
import { mockJudge } from '../support/mock-judge';
import { ModelFolder } from '../../src/cli/models/model-folder';
import { chambers, jsonLines, ROOT, scratch } from '../support/processes';
import { depotRows } from '../support/rows';

it('gives the ids and scores of the command line', async () => {
  const rows = [
    { answer: ' 42 ', reference: 42 },
    { id: 7, answer: 'Red', reference: ['Blue', 'red'] },
  ];
  const path = scratch();
  onTestFinished(path.remove);
  const printed = await chambers(['eval', path('rows.jsonl', jsonLines(rows)), '--metrics', 'exact_match']);
  expect((await evaluate(rows, { metrics: ['exact_match'] })).rows).toEqual(printed.lines());
});

it('gives no mean for no rows', async () => {
  const { rows, summary } = await evaluate([], { metrics: ['exact_match'] });
  expect([rows, summary.exact_match.scored, summary.exact_match.mean]).toEqual([[], 0, undefined]);
});

it.each([
  ['a row that is no object', [null]],
  ['a rubric of two levels', [{ answer: 'Red', rubric: { criterion: 'Hue', levels: ['a', 'b'] } }]],
])('refuses %s with its cause', async (_, rows) => {
  await expect(evaluate(rows, { metrics: ['exact_match'] })).rejects.toBeInstanceOf(InputError);
});

it('stops when its signal does', async () => {
  const stopping = new AbortController();
  const mock = await mockJudge({ fault: ({ prompt }) => /depot/i.test(prompt) && (stopping.abort(), true) });
  onTestFinished(mock.stop);
  const settings = { metrics: ['grounded'], mode: 'judge', server: { url: mock.url, concurrency: 1 }, cache: false };
  await expect(evaluate(depotRows(50), { ...settings, signal: stopping.signal })).rejects.toThrow(/abort/);
});

it.each([
  ['public/example.csv', ['token_f1', 'personal_data']],
  ['scripts/demo/conversations.jsonl', ['tool_arguments', 'personal_data']],
])('reads %s as the command line does', async (name, metrics) => {
  const printed = await chambers(['eval', join(ROOT, name), '--metrics', metrics.join()]);
  expect((await evaluate(await readRows(join(ROOT, name)), { metrics })).rows).toEqual(printed.lines());
});

it('reads an ambiguous file once its columns are named', async () => {
  const path = scratch();
  onTestFinished(path.remove);
  const file = path('two.csv', 'question;answer;response\nWhy?;Because.;It is so.\n');
  await expect(readRows(file)).rejects.toThrow('could be the answer');
  expect(await readRows(file, { map: { answer: 'response' } })).toMatchObject([{ answer: 'It is so.' }]);
});

it('loads a model once for all the calls of a session', async () => {
  const read = vi.spyOn(ModelFolder.prototype, 'read');
  onTestFinished(() => read.mockRestore());
  const session = createSession({ metrics: ['semantic_similarity'], cache: false });
  const results = await Promise.all(depotRows(3).map((row) => session.evaluate([row])));
  await session.dispose();
  expect(results.map(({ summary }) => summary.semantic_similarity.scored)).toEqual([1, 1, 1]);
  expect(read.mock.calls.filter(([, path]) => path.endsWith('.onnx'))).toHaveLength(1);
});

it('takes no call after a session is disposed of', async () => {
  const session = createSession({ metrics: ['exact_match'] });
  await session.dispose();
  await expect(session.evaluate([])).rejects.toThrow('disposed');
});

it('scores a file’s rows with their other columns, and without those that were left out', async () => {
  const path = scratch();
  onTestFinished(path.remove);
  const rows = await readRows(path('teams.csv', 'question,answer,team\nWhy?,Because.,north\n'), {
    map: { question: 'none' },
  });
  const seen = [];
  await evaluate(
    rows.map((row) => ({ ...row, shift: 2 })),
    { metrics: [{ id: 'spy', score: (row) => seen.push(row) }] },
  );
  expect(seen).toMatchObject([{ question: '', team: 'north', shift: 2 }]);
});
