import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { writeAllOrNone } from '../../src/cli/output/destinations';
import { fileCache } from '../../src/cli/run/file-cache';
import { mockJudge } from '../support/mock-judge';
import { chambers, jsonLines, MAIN, scratch } from '../support/processes';
import { depotRows } from '../support/rows';

const path = scratch();
afterAll(path.remove);
const ROWS = jsonLines(depotRows(3));
const file = path('rows.jsonl', ROWS);
const EVAL = ['eval', file, '--metrics', 'token_f1'];
symlinkSync(file, path('soft.jsonl'));
linkSync(file, path('hard.jsonl'));
symlinkSync(path('later.json'), path('ahead.json'));
mkdirSync(path('folder.csv'));

it.each([
  ['a symbolic link to the input', ['--out', path('soft.jsonl')], /will not be overwritten/],
  ['a hard link to the input', ['--out', path('hard.jsonl')], /will not be overwritten/],
  ['a folder', ['--out', path('folder.csv')], /is a folder/],
  ['one path for two outputs', ['--out', path('a.json'), '--bundle', path('a.json')], /two outputs/],
  ['two names of a file to come', ['--out', path('later.json'), '--bundle', path('ahead.json')], /two outputs/],
])('refuses %s before it scores', async (_, args, message) => {
  expect(await chambers([...EVAL, ...args])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(readFileSync(file, 'utf8')).toBe(ROWS);
});

it('writes through a link, and keeps the link', async () => {
  symlinkSync(path('real.csv', 'old'), path('alias.csv'));
  await chambers([...EVAL, '--out', path('alias.csv')]);
  expect([lstatSync(path('alias.csv')).isSymbolicLink(), readFileSync(path('real.csv'), 'utf8')]).toEqual([
    true,
    expect.stringContaining('token_f1_score'),
  ]);
});

it('leaves every output as it was when one fails', async () => {
  mkdirSync(path('both'));
  const files = [
    { path: path('both/good.csv', 'old'), content: () => new Blob(['new']) },
    { path: path('both/bad.csv'), content: () => Promise.reject(new Error('No room.')) },
  ];
  await expect(writeAllOrNone(files)).rejects.toThrow('No room.');
  expect([readdirSync(path('both')), readFileSync(files[0].path, 'utf8')]).toEqual([['good.csv'], 'old']);
});

it.runIf(existsSync('/dev/full'))('fails when standard output cannot be written', async () => {
  const child = spawn(process.execPath, [MAIN, ...EVAL], { stdio: ['ignore', openSync('/dev/full', 'w'), 'ignore'] });
  expect((await once(child, 'exit'))[0]).toBe(2);
});

it.each([
  ['the input', (input) => [input, []]],
  ['another output', () => [path('twice.jsonl', ''), ['--out', path('twice.jsonl')]]],
])('refuses standard output that goes to %s', async (_, destination) => {
  const input = path('appended.jsonl', jsonLines([{ answer: 'Red', reference: 'Red' }]));
  const [printedTo, flags] = destination(input);
  const before = readFileSync(printedTo, 'utf8');
  const child = spawn(process.execPath, [MAIN, 'eval', input, '--metrics', 'exact_match', ...flags], {
    stdio: ['ignore', openSync(printedTo, 'a'), 'ignore'],
  });
  expect([(await once(child, 'exit'))[0], readFileSync(printedTo, 'utf8')]).toEqual([2, before]);
});

it('writes --out when nobody listens to either stream', async () => {
  const child = spawn(process.execPath, [MAIN, ...EVAL, '--out', path('piped.jsonl')]);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  const [code] = await once(child, 'exit');
  expect([code, readFileSync(path('piped.jsonl'), 'utf8').trim().split('\n').length]).toEqual([0, 3]);
});

it('prints control characters only as escapes', async () => {
  const answer = 'a\u001b[2Jb\u009b2Jc\u007f\u202ed';
  const marked = path('controls.jsonl', jsonLines([{ question: answer, answer, reference: 'Other.' }]));
  const { stdout, lines } = await chambers(['inspect', marked]);
  await chambers(['eval', marked, '--metrics', 'token_f1', '--report', path('controls.md')]);
  expect(lines()[0].answer).toBe(answer);
  expect(stdout).not.toContain('\u202e');
  expect(stdout + readFileSync(path('controls.md'), 'utf8')).not.toMatch(/[^\P{Cc}\n]/u);
});

it('takes a damaged or unwritable cache for a miss', async () => {
  const cache = fileCache(path('cache'));
  await cache.put([
    ['abcd', 1],
    ['abef', 2],
  ]);
  writeFileSync(join(path('cache'), 'ab', 'cd'), '');
  const blocked = fileCache(join(file, 'cache'));
  await blocked.put([['abcd', 1]]);
  expect([await cache.get(['abcd', 'abef']), await blocked.get(['abcd'])]).toEqual([[undefined, 2], [undefined]]);
});

it('takes an entry that it did not write for a miss', async () => {
  const cache = fileCache(path('cache'));
  await cache.put([['cdef', [0.9, 0.1]]]);
  const file = join(path('cache'), 'cd', 'ef');
  for (const spoilt of [readFileSync(file, 'utf8').replace('[0.9', '[0.8'), '{}']) {
    writeFileSync(file, spoilt);
    expect(await cache.get(['cdef'])).toEqual([undefined]);
  }
});

it('stops at Ctrl-C with metrics that need no model, and leaves the earlier file', async () => {
  const [many, out] = [path('many.jsonl', jsonLines(depotRows(30_000))), path('kept.csv', 'earlier')];
  const printed = path('printed.jsonl', '');
  const child = spawn(process.execPath, [MAIN, 'eval', many, '--metrics', 'token_f1,rouge_l', '--out', out], {
    stdio: ['ignore', openSync(printed, 'a'), 'ignore'],
  });
  await vi.waitUntil(() => readFileSync(printed).length > 0, { timeout: 120_000, interval: 5 });
  child.kill('SIGINT');
  expect([(await once(child, 'exit'))[0], readFileSync(out, 'utf8')]).toEqual([3, 'earlier']);
  expect(readFileSync(printed, 'utf8').split('\n').length).toBeLessThan(30_000);
});

it('leaves earlier results when a run halts, and tells the build', async () => {
  const mock = await mockJudge({
    fault: ({ prompt, response }) => prompt.includes('102') && response.writeHead(401).end(),
  });
  onTestFinished(mock.stop);
  const earlier = ['halted.csv', 'halted.chambers', 'halted.md'].map((name) => path(name, 'earlier'));
  const { code } = await chambers([
    ...['eval', file, '--metrics', 'grounded', '--mode', 'judge', '--judge-url', mock.url, '--no-cache'],
    ...['--out', earlier[0], '--bundle', earlier[1], '--summary', earlier[2]],
  ]);
  expect([code, ...earlier.map((one) => readFileSync(one, 'utf8'))]).toEqual([
    3,
    'earlier',
    'earlier',
    expect.stringContaining('FAILED'),
  ]);
});
