import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { CHECKERS, EMBEDDER } from '../../src/models/catalogue';
import { files } from '../support/models';
import { chambers, jsonLines, scratch } from '../support/processes';
import { depotRows } from '../support/rows';

const path = scratch();
afterAll(path.remove);
const english = path('english.jsonl', jsonLines(depotRows(2)));
const german = path(
  'german.jsonl',
  jsonLines([
    {
      question: 'Wann öffnet das Lager?',
      answer: 'Es öffnet um sieben Uhr.',
      contexts: ['Das Lager öffnet um 7 Uhr.'],
    },
  ]),
);

function folderWith(name, ...entries) {
  mkdirSync(path(name));
  for (const { id } of entries) symlinkSync(files.pathOf(id, ''), path(`${name}/${id}`), 'junction');
  return path(name);
}

const earlier = folderWith('earlier', CHECKERS.fast, EMBEDDER);
const evaluate = (file, ...args) => chambers(['eval', file, '--no-cache', ...args]);

it.each([
  ['standard', english, []],
  ['multilingual', german, []],
  ['fast', german, ['--checker', 'fast']],
])('runs the %s checker, by the rows’ language unless one is named', async (name, file, args) => {
  const { lines, stderr } = await evaluate(file, '--metrics', 'grounded', ...args);
  expect(lines()[0].scores.grounded.by.models).toEqual([CHECKERS[name].id]);
  expect(stderr).toContain(`Checker: ${name}`);
});

it('gives each row of a mixed file the checker for its language', async () => {
  const mixed = path('mixed.jsonl', [english, german].map((file) => readFileSync(file, 'utf8').trim()).join('\n'));
  const { lines } = await evaluate(mixed, '--metrics', 'grounded');
  const [standard, multilingual] = [CHECKERS.standard.id, CHECKERS.multilingual.id];
  expect(lines().flatMap(({ scores }) => scores.grounded.by.models)).toEqual([standard, standard, multilingual]);
});

it('lets no weaker checker stand in unasked, and gives a way on that works', async () => {
  const args = ['--metrics', 'grounded', '--models', earlier];
  expect(await evaluate(english, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining('--checker') });
  const { code, lines } = await evaluate(english, ...args, '--checker', 'fast');
  expect([code, lines().map(({ scores }) => scores.grounded.pass)]).toEqual([0, [false, true]]);
});

it('refuses to put another checker in place of one that was named', async () => {
  expect(await evaluate(english, '--metrics', 'grounded', '--checker', 'standard', '--models', earlier)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${CHECKERS.standard.id} is not in`),
  });
});

it('tells refusals from a folder with no checker at all', async () => {
  const file = path('refusal.jsonl', jsonLines([{ answer: 'Sorry, I don’t know.' }]));
  const { lines, stderr } = await evaluate(file, '--metrics', 'declined', '--models', folderWith('empty'));
  expect([lines()[0].scores.declined.value, stderr]).toEqual([1, expect.stringContaining('by their words alone')]);
});
