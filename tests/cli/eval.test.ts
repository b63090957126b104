import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openAsBlob, readFileSync } from 'node:fs';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { readBundle } from '../../src/import/saved/bundle';
import { mockJudge, topTokens } from '../support/mock-judge';
import { chambers, jsonLines, MAIN, scratch } from '../support/processes';
import { depotRows } from '../support/rows';

const path = scratch();
afterAll(path.remove);
const file = path('rows.jsonl', jsonLines(depotRows(6)));
const evaluate = (...args) => chambers(['eval', file, '--cache', path('cache'), ...args]);

it('a gate still fails when the reader stops listening', async () => {
  const child = spawn(process.execPath, [MAIN, 'eval', file, '--metrics', 'token_f1', '--min', 'token_f1=0.99']);
  child.stdout.destroy();
  expect((await once(child, 'exit'))[0]).toBe(1);
});

it('inspect prints a line for each row, under --map', async () => {
  const { lines } = await chambers([
    'inspect',
    path('own.csv', 'Asked;Bot said;Team\nWhy?;So.;red\n'),
    '--map',
    'question=asked',
    '--map',
    'answer=Bot said',
  ]);
  expect(lines()).toEqual([{ id: '1', question: 'Why?', answer: 'So.', extra: { Team: 'red' } }]);
});

it('keeps a first row that could be a header, unless --map names its cells', async () => {
  const inspect = (column) =>
    chambers(['inspect', path('words.csv', 'Land,City\nPeru,Lima\n'), '--map', `answer=${column}`]);
  expect((await inspect('Column 2')).lines()).toMatchObject([{ answer: 'City' }, { answer: 'Lima' }]);
  expect((await inspect('City')).lines()).toMatchObject([{ answer: 'Lima' }]);
});

it('names the flag that splits passages joined by blank lines', async () => {
  const args = ['inspect', path('joined.csv', 'answer,context\na,"one\n\ntwo"\n')];
  const { code, stderr } = await chambers(args);
  expect(code).toBe(0);
  const [, separator] = /--separator '(.+?)'/.exec(stderr);
  expect((await chambers([...args, '--separator', separator])).lines()).toMatchObject([{ contexts: ['one', 'two'] }]);
});

it('eval names the columns that it scored, and counts a missing answer against a gate', async () => {
  const file = path('gaps.csv', 'Reply,Expected\nTen,Ten\n,Nine\n');
  const { stderr } = await chambers(['eval', file, '--metrics', 'exact_match', '--min', 'exact_match=1']);
  expect(stderr).toMatch(/answer from "Reply", reference from "Expected"[^]*Gate FAILED.*0\.5000.* 1 had no answer/);
});

it('eval prints scores in order, sums up on standard error, and writes its files', async () => {
  const { code, lines, stderr } = await evaluate(
    '--metrics',
    'grounded',
    '--min',
    'grounded=0.5',
    '--out',
    path('a.csv'),
    '--report',
    path('a.html'),
    '--bundle',
    path('a.chambers'),
  );
  expect(code).toBe(0);
  expect(lines().map(({ id, scores }) => `${id} ${scores.grounded.pass}`)).toEqual([
    'd0 false',
    'd1 true',
    'd2 true',
    'd3 false',
    'd4 true',
    'd5 true',
  ]);
  expect(stderr).toMatch(/2 of 6 answers were flagged[^]*Gate passed/);
  expect(readFileSync(path('a.csv'), 'utf8')).toContain('grounded_evidence');
  expect(readFileSync(path('a.html'), 'utf8')).toMatch(/2 of 6 answers.*flagged \d+% of the good ones/);
  expect(await readBundle(await openAsBlob(path('a.chambers')))).toHaveLength(14);
});

it.each([
  [['--metrics', 'token_f1', '--min', 'token_f1=0.99'], 1, /Gate FAILED/],
  [['--metrics', 'token_f1', '--max', 'token_f1=0.1'], 1, /Gate FAILED/],
  [['--metrics', 'mrr', '--max', 'mrr=1'], 1, /nothing was scored/],
  [['--metrics', 'token_f1', '--max', 'token_f1=5'], 2, /lies from 0 to 1/],
  [['--metrics', 'token_f1', '--project', 'a.json', '--project', 'b.json'], 2, /--project is given twice/],
  [['--metrics', 'rubric_logic'], 2, /needs a judge/],
  [['--metrics', 'faithfullness'], 2, /no metric "faithfullness"/],
  [['--metrics', 'mrr', '--map', 'answer=nope'], 2, /no column "nope"/],
  [['--metrics', 'mrr', '--out', file], 2, /will not be overwritten/],
  [['--metrics', 'grounded', '--models', path('none')], 2, /DeBERTa-v3-base-mnli-fever-anli is not in/],
  [['--rubric', path('bad.json', '{"name":\n}'), '--mode', 'judge'], 2, /bad.json.*line 2/],
  [['--loud'], 2, /eval --help/],
])('%j exits with %d', async (args, code, stderr) => {
  expect(await evaluate(...args)).toMatchObject({ code, stderr: expect.stringMatching(stderr) });
});

it('goes on without a bad row only when told to', async () => {
  const args = ['inspect', path('bad.jsonl', '{"answer":"a"}\n{"answer"\n')];
  expect(await chambers(args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/Line 2[^]*--skip-bad-rows/),
  });
  expect((await chambers([...args, '--skip-bad-rows'])).lines()).toHaveLength(1);
});

describe('with a judge on a server', () => {
  const judged = (mock, ...args) => evaluate('--mode', 'judge', '--judge-url', mock.url, ...args);

  it('grades by a rubric file', async () => {
    const mock = await mockJudge();
    onTestFinished(mock.stop);
    const rubric = path(
      'rubric.json',
      JSON.stringify({ name: 'Plain words', criterion: 'Is it plain?', levels: [...'abcde'] }),
    );
    expect((await judged(mock, '--rubric', rubric)).lines()[0].scores).toMatchObject({
      custom_plain_words: { value: 4 },
    });
  });

  it('exits with 3 for a failed cell, over a failed gate, and then asks only for that cell', async () => {
    let isFaulty = true;
    const mock = await mockJudge({
      fault: ({ prompt, response }) =>
        isFaulty && prompt.includes('104') && response.writeHead(400).end('context length'),
    });
    onTestFinished(mock.stop);
    const first = await judged(mock, '--metrics', 'grounded', '--min', 'grounded=1');
    expect([first.code, first.lines()[4].scores.grounded.cause]).toEqual([3, 'too_long']);
    [isFaulty, mock.requests.length] = [false, 0];
    expect((await judged(mock, '--metrics', 'grounded')).code).toBe(0);
    expect(mock.requests.filter(({ prompt }) => prompt.includes('Depot'))).toHaveLength(1);
  });

  it('that fails its check gives no score unasked, and never passes a gate', async () => {
    const poor = await mockJudge({
      fault: ({ prompt, response }) => prompt.includes('Orsay') && response.end(topTokens({ Yes: 0.9, No: 0.1 })),
    });
    onTestFinished(poor.stop);
    const file = path('one.jsonl', jsonLines([{ answer: 'It is red.', contexts: ['It is red.'] }]));
    const args = ['eval', file, '--metrics', 'grounded', '--mode', 'judge', '--judge-url', poor.url, '--no-cache'];
    expect(await chambers(args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('larger judge'),
    });
    const allowed = async (...flags) => (await chambers([...args, '--allow-failed-judge', ...flags])).code;
    expect([await allowed(), await allowed('--min', 'grounded=0.5')]).toEqual([0, 1]);
  });

  it('rides out a restart in mid-run', async () => {
    let restarted;
    const restart = () => mock.stop().then(() => mockJudge({ port: mock.port }));
    const mock = await mockJudge({ fault: ({ prompt }) => prompt.includes('103') && (restarted ??= restart()) });
    const { code, lines } = await judged(mock, '--metrics', 'grounded', '--judge-concurrency', '1');
    onTestFinished((await restarted).stop);
    expect([code, lines().map(({ scores }) => scores.grounded.status)]).toEqual([0, Array(6).fill('scored')]);
  });
});
