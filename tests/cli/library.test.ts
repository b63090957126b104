// The library takes its rows through the same door as `eval`, and runs them in the same loop.
import { expect, it, onTestFinished } from 'vitest';
import { evaluate } from '../../src/cli/library/index';
import { InputError } from '../../src/core/errors';
import { mockJudge } from '../support/mock-judge';
import { chambers, jsonLines, scratch } from '../support/processes';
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
