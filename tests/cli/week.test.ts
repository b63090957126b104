// Deciding a release, and watching production.
import { mkdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { completion, lastAsked, mockAssistant } from '../support/mock-assistant';
import { chambers, jsonLines, scratch } from '../support/processes';
import { dayOfLogs } from '../support/rows';

const path = scratch();
afterAll(path.remove);
const run = (...args) => chambers(args, { cwd: path() });
const read = (name) => readFileSync(path(name), 'utf8');
/** With no models at hand, no time goes into grouping the rows by topic. */
const LEAKS = ['--metrics', 'personal_data', '--models', path()];

it('repeated questions get pass rates, and an unsteady one is told from a broken one', async () => {
  let tries = 0;
  const assistant = await mockAssistant((body, { url }) => {
    const leaks =
      url.startsWith('/new') && (/refund/.test(lastAsked(body)) || (/open/.test(lastAsked(body)) && !tries++));
    return completion(leaks ? 'Write to jo.berg@mailbox.org about it.' : 'It is on page 4 of our terms.');
  });
  onTestFinished(assistant.stop);
  path('questions.csv', 'id,question\nrefund,Can I get a refund?\nhours,When do you open?\ndogs,Are dogs allowed?\n');
  for (const version of ['old', 'new']) {
    const asked = await run('ask', 'questions.csv', '--repeat', '4', '--assistant-url', `${assistant.url}/${version}`);
    path(`${version}.jsonl`, asked.stdout);
  }
  await run('eval', 'old.jsonl', ...LEAKS, '--bundle', 'old.chambers');
  const scored = await run('eval', 'new.jsonl', ...LEAKS, '--bundle', 'new.chambers', '--out', 'new.csv');
  expect(scored.stderr).toMatch(/Row refund passed 0 of 4[^]*Row hours passed 3 of 4[^]*Row dogs passed 4 of 4/);
  expect(read('new.csv')).toMatch(/pass_rate[^]*,0\.75,/);

  const files = ['--summary', 'summary.md', '--report', 'report.html'];
  const compared = await run('compare', 'old.chambers', 'new.chambers', '--strict', ...files);
  expect(compared.code).toBe(1);
  expect(compared.lines()[0].newly_failing).toEqual(['refund', 'refund#2', 'refund#3', 'refund#4']);
  expect(compared.lines().map(({ metric, decision }) => ({ metric, ...decision }))).toEqual([
    {
      metric: 'personal_data',
      advice: 'Not yet: a gate failed.',
      ...{ fixed: 0, broken: 1, unsteady: 1, unchanged: 1, unchecked: 0, broken_ids: ['refund'] },
    },
  ]);
  expect(scored.stderr).not.toContain('Duplicate');
  for (const told of [compared.stderr, read('summary.md'), read('report.html')]) {
    expect(told).toMatch(/0 fixed, 1 broken, 1 unsteady, 1 unchanged[^]*Broken: 1[^]*refund[^]*Unsteady: 1[^]*open/);
    expect(told).not.toContain('jo.berg');
  }
  await run('compare', 'old.chambers', 'new.chambers', '--no-text', ...files);
  for (const name of ['summary.md', 'report.html']) expect(read(name)).not.toMatch(/refund|our terms/);

  // The same version, asked once: neither way round is a row gone, or new and failing.
  const once = await run('ask', 'questions.csv', '--assistant-url', `${assistant.url}/new`);
  await run('eval', path('once.jsonl', once.stdout), ...LEAKS, '--bundle', 'once.chambers');
  for (const bundles of [
    ['new.chambers', 'once.chambers'],
    ['once.chambers', 'new.chambers'],
  ])
    expect(await run('compare', ...bundles, '--strict')).toMatchObject({
      code: 0,
      stderr: expect.not.stringContaining('did not match'),
    });
});

describe('two days’ logs', () => {
  beforeAll(async () => {
    mkdirSync(path('logs'));
    for (const day of [1, 2]) {
      path(`logs/day${day}.jsonl`, jsonLines(dayOfLogs(day, 300, day === 2)));
      await run('eval', `logs/day${day}.jsonl`, ...LEAKS, '--bundle', `day${day}.chambers`);
    }
  });

  it('are compared by their rates with --unpaired, to which the paired comparison points', async () => {
    expect(await run('compare', 'day1.chambers', 'day2.chambers')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('add --unpaired'),
    });
    const worse = await run('compare', 'day1.chambers', 'day2.chambers', '--unpaired');
    expect([worse.code, worse.lines()[0]]).toMatchObject([
      1,
      { rate: 'flagged', before: 0.02, after: 0.1, regression: true },
    ]);
    expect(worse.stderr).toMatch(/from 2% to 10%[^]*channel is “kiosk”/);
    expect((await run('compare', 'day2.chambers', 'day1.chambers', '--unpaired')).code).toBe(0);
  });

  it('are scored as a folder, or as a sample of whole conversations', async () => {
    path('logs/copy.jsonl', read('logs/day1.jsonl'));
    expect((await run('eval', 'logs', ...LEAKS)).lines()).toHaveLength(600);
    path('logs/broken.json', '{"rows": [');
    expect(await run('eval', 'logs', ...LEAKS)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('broken.json: '),
    });
    const ids = (await run('eval', 'logs', ...LEAKS, '--skip-bad-rows', '--sample', '41')).lines().map(({ id }) => id);
    expect(ids).toHaveLength(42);
    expect(new Set(ids.map((id) => id.replace(/\d+$/, (row) => String(row >> 1)))).size).toBe(21);
  });
});
