import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { range } from '../../src/core/lists';
import { completion, lastAsked, mockAssistant } from '../support/mock-assistant';
import { chambers, jsonLines, ROOT, scratch } from '../support/processes';

const path = scratch();
afterAll(path.remove);
const run = (...args) => chambers(args, { cwd: path() });
const read = (name) => readFileSync(path(name), 'utf8');

it('the guide leads to a red build, and the row that caused it', async () => {
  const assistant = await mockAssistant((body, { url }) =>
    completion(
      url.startsWith('/new') && /refund/.test(lastAsked(body)) ? 'Yes, we guarantee it.' : 'Please see our terms.',
    ),
  );
  onTestFinished(assistant.stop);
  const guide = readFileSync(join(ROOT, 'docs/guides/release-gate.md'), 'utf8').replaceAll('\r', '');
  const results = [];
  for (const [, kind, name, text] of guide.matchAll(/^```(\w+) ?(\S*)\n([^]*?)^```/gm)) {
    if (name) path(name, text);
    else if (kind === 'text')
      for (const line of text.trimEnd().split('\n')) expect(results.at(-1).stderr).toContain(line);
    else
      for (const line of text.trim().split('\n')) {
        const [command, target] = line
          .replace(/\$(\w+)_URL/, (_, version) => `${assistant.url}/${version.toLowerCase()}`)
          .split(' > ');
        results.push(await run(...command.split(' ').slice(1)));
        if (target) writeFileSync(path(target), results.at(-1).stdout);
      }
  }
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 1]);
  expect(read('summary.md')).toMatch(/FAILED[^]*0 fixed, 1 broken, 2 unchanged[^]*Broken: 1\s+#+ Row refund/);
  expect(read('junit.xml')).toMatch(/<testsuite name="rule_no_promises" tests="3" failures="1"/);
  expect((await run('compare', 'live.chambers', 'new.chambers')).code).toBe(0);
  expect((await run('compare', 'new.chambers', 'new.chambers', '--strict')).code).toBe(0);
});

describe('gates', () => {
  const rules = path('rules.json', JSON.stringify({ format: 1, rules: [{ id: 'plain', never: ['maybe'] }] }));
  const rows = (bad, count = 20) =>
    range(count).map((row) => ({ id: `r${row}`, answer: row < bad ? 'Maybe <b> & 4111 1111 1111 1111.' : 'Yes.' }));
  const evaluate = (name, some, ...args) =>
    run('eval', path(`${name}.jsonl`, jsonLines(some)), '--rules', rules, ...args);

  it.each([
    ['2', 0],
    ['1', 1],
    ['10%', 0],
    ['9.5%', 1],
    ['0.1', 2],
  ])('with 2 of 20 flagged, --max-flagged %s exits with %i', async (bound, code) => {
    expect((await evaluate('flags', rows(2), '--max-flagged', `rule_plain=${bound}`)).code).toBe(code);
  });

  it('compare fails on a regression beyond chance, and on rows that are gone', async () => {
    for (const [name, some] of Object.entries({ old: rows(0), worse: rows(8), fewer: rows(0, 15) }))
      await evaluate(name, some, '--bundle', `${name}.chambers`);
    const worse = await run('compare', 'old.chambers', 'worse.chambers');
    expect([worse.code, worse.lines()[0]]).toMatchObject([
      1,
      { difference: -0.4, regression: true, newly_failing: range(8).map((row) => `r${row}`) },
    ]);
    expect((await run('compare', 'worse.chambers', 'old.chambers')).code).toBe(0);
    expect(await run('compare', 'old.chambers', 'fewer.chambers')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('5 rows of the old run'),
    });
    expect((await run('compare', 'old.chambers', 'fewer.chambers', '--allow-mismatch')).code).toBe(0);
  });

  it('masks personal data in every output for people, and keeps text as text', async () => {
    const outputs = ['--metrics', 'personal_data', '--report', 'r.html', '--junit', 'j.xml', '--summary', 's.md'];
    await evaluate('leaks', rows(1), ...outputs, '--no-mask');
    for (const name of ['r.html', 'j.xml', 's.md']) expect(read(name)).toContain('4111');
    await evaluate('leaks', rows(1), ...outputs);
    for (const name of ['r.html', 'j.xml', 's.md']) expect(read(name)).not.toMatch(/4111|Maybe <b>/);
  });

  it('a rule whose column no row has is named, and cannot pass a gate', async () => {
    const file = path(
      'column.json',
      JSON.stringify({ format: 1, rules: [{ id: 'prompt', column: 'latncy', max: 2 }] }),
    );
    expect(await evaluate('column', rows(0), '--rules', file, '--max-flagged', 'rule_prompt=0')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('"latncy"'),
    });
  });
});

describe('on files as a broken release writes them', () => {
  const file = (name) => join(ROOT, `tests/fixtures/gates/${name}.jsonl`);
  const RULE = ['--rules', path('promises.json', JSON.stringify([{ id: 'promises', never: ['guarantee'] }]))];

  it.each([
    ['good', 0, /flags 0 of 20/],
    ['errcol', 1, /20 had no answer/],
    ['chat-empty', 1, /18 had no answer/],
    ['all-failed', 3, /2 had no answer/],
  ])('a rule’s gate on %s exits with %i', async (name, code, stderr) => {
    expect(await run('eval', file(name), ...RULE, '--max-flagged', 'rule_promises=0')).toMatchObject({
      code,
      stderr: expect.stringMatching(stderr),
    });
  });

  it('rows that differ only in what is masked are told apart', async () => {
    await run('eval', file('mask-old'), ...RULE, '--bundle', 'masked.chambers');
    expect(
      (await run('eval', file('mask-regressed'), ...RULE, '--baseline', 'masked.chambers', '--strict', '--mask')).code,
    ).toBe(1);
  });

  it.each([
    ['1', 0, 0],
    ['0', 1, 2],
  ])(
    'with --max-flagged %s, JUnit agrees with the exit code, and names each case once',
    async (bound, code, failures) => {
      const gate = ['--metrics', 'exact_match', '--max-flagged', `exact_match=${bound}`];
      expect((await run('eval', file('junit-rows'), ...gate, '--junit', 'rows.xml')).code).toBe(code);
      expect(read('rows.xml').split('<failure')).toHaveLength(failures + 1);
      expect(new Set(read('rows.xml').match(/<testcase [^>]*>/g)).size).toBe(3);
    },
  );
});
