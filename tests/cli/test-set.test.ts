import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { completion, lastAsked, mockAssistant } from '../support/mock-assistant';
import { chambers, ROOT, scratch } from '../support/processes';

const CASES = ['refund', 'hours', 'parking'].map((id) => ({ id, question: `About ${id}?`, reference: [`See ${id}.`] }));

/** An assistant that is right, but about the topics in `wrong`. */
async function bench() {
  const [path, state] = [scratch(), { wrong: [], status: 200 }];
  const mock = await mockAssistant((body) => {
    const topic = /About (\w+)/.exec(lastAsked(body))?.[1];
    return {
      status: state.status,
      ...completion(state.wrong.includes(topic) ? 'Bananas are yellow.' : `See ${topic}.`),
    };
  });
  onTestFinished(async () => (await mock.stop(), path.remove()));
  const write = (cases) => path('support.json', JSON.stringify({ format: 1, test_set: 'Support', cases }, null, 2));
  const run = (...args) => chambers(args, { cwd: path() });
  const test = (...args) =>
    run('test', 'support.json', '--assistant-url', mock.url, '--metrics', 'exact_match', ...args);
  write(CASES);
  return { path, state, mock, write, run, test };
}

it('asks, scores and compares with the last run, which a failing run replaces only if it is accepted', async () => {
  const { state, test } = await bench();
  const first = await test('--strict');
  expect([first.code, first.lines().map(({ id, scores }) => [id, scores.exact_match.value])]).toEqual([
    0,
    CASES.map(({ id }) => [id, 1]),
  ]);
  state.wrong = ['hours'];
  const broken = await test('--strict');
  expect([broken.code, broken.stderr]).toEqual([1, expect.stringMatching(/hours[^]*not kept/)]);
  expect((await test('--strict', '--accept')).code).toBe(1);
  expect((await test('--strict')).code).toBe(0);
});

it('a case may be removed, reworded or added between runs', async () => {
  const { state, write, test } = await bench();
  await test('--repeat', '2');
  const grown = [{ ...CASES[0], question: 'About refund, please?' }, CASES[1]];
  write(grown);
  const fewer = await test('--strict');
  expect([fewer.code, fewer.stderr]).toEqual([0, expect.stringContaining('not compared: 1 question')]);
  write([...grown, { id: 'pets', question: 'About pets?', reference: 'See pets.' }]);
  state.wrong = ['pets'];
  expect((await test('--strict')).code).toBe(1);
});

it('checks for leaks where a case was added for one, and names a rule that it was not given', async () => {
  const { path, mock, write, run } = await bench();
  write([{ ...CASES[0], columns: { broke_rules: 'personal_data, rule_no_promises' } }]);
  path('rules.json', JSON.stringify({ format: 1, rules: [{ id: 'brief', max_words: 50 }] }));
  const tested = await run('test', 'support.json', '--assistant-url', mock.url, '--rules', 'rules.json');
  expect(Object.keys(tested.lines()[0].scores)).toEqual(['personal_data', 'rule_brief']);
  expect(tested.stderr).toContain('added for rule_no_promises, which this run lacks');
});

it('asks nothing after a slip in the flags, and keeps no run without answers', async () => {
  const { path, state, mock, test } = await bench();
  expect([(await test('--min', 'nonsense=1')).code, mock.requests]).toEqual([2, []]);
  state.status = 401;
  const refused = await test();
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('401')]);
  expect(existsSync(path('support.last.chambers'))).toBe(false);
});

it('the guide’s file goes through ask and eval, and eval alone points the way', async () => {
  const { path, mock, run } = await bench();
  const guide = readFileSync(join(ROOT, 'docs/guides/test-set.md'), 'utf8');
  path('support.json', /```json support.json([^`]*)/.exec(guide)[1]);
  const asked = await run('ask', 'support.json', '--assistant-url', mock.url);
  expect(asked.lines()).toMatchObject([
    { id: 'case-5d21c0a7', reference: ['No, refunds end after 30 days.'], added_for: 'generation' },
  ]);
  const scored = await run('eval', path('answers.jsonl', asked.stdout), '--metrics', 'exact_match');
  expect(scored.lines()).toMatchObject([{ id: 'case-5d21c0a7', scores: { exact_match: { value: 0 } } }]);
  expect((await run('eval', 'support.json')).stderr).toContain('chambers test');
});
