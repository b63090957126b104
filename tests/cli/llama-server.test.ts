import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasLlamaServer, llamaServer } from '../support/llama-server';
import { chambers, jsonLines, scratch } from '../support/processes';
import { depotRows } from '../support/rows';

describe.skipIf(!hasLlamaServer())('with a real llama-server', () => {
  const path = scratch();
  let llama;
  beforeAll(async () => void (llama = await llamaServer({ slotTokens: 1024, threads: 1, isBrief: true })));
  afterAll(() => (path.remove(), llama.stop()));

  const ask = (rows, ...args) =>
    chambers([
      'eval',
      path('rows.jsonl', jsonLines(rows)),
      '--mode',
      'judge',
      '--judge-url',
      llama.url,
      '--no-cache',
      ...args,
    ]);

  const evaluate = (rows, ...args) => ask(rows, '--allow-failed-judge', ...args);

  it('gives no score unasked, since this model cannot judge', async () => {
    expect(await ask(depotRows(1), '--metrics', 'grounded')).toMatchObject({ code: 2, stdout: '' });
  });

  it('reads verdicts from its probabilities, and warns that this model cannot judge', async () => {
    const { code, lines, stderr } = await evaluate(depotRows(2), '--metrics', 'grounded');
    const values = lines().map(({ scores }) => scores.grounded.value);
    expect(code).toBe(0);
    expect(new Set(values.filter((value) => value > 0 && value < 1)).size).toBe(2);
    expect(stderr).toContain('Do not rely on its scores');
    expect(stderr).toContain(`server at ${llama.url}`);
  });

  it('has feedback written under the grammar, and then a grade', async () => {
    const { lines } = await evaluate(depotRows(1), '--metrics', 'rubric_relevance', '--feedback-first');
    const { evidence } = lines()[0].scores.rubric_relevance;
    expect(evidence.find(({ kind }) => kind === 'feedback').text).toMatch(/^\S+(?: \S+)*$/);
    expect(
      evidence.find(({ kind }) => kind === 'levels').levels.reduce((total, { probability }) => total + probability, 0),
    ).toBeCloseTo(1, 3);
  });

  it('fails only the row that is longer than its context', async () => {
    const [short, long] = depotRows(2);
    const { code, lines } = await evaluate(
      [{ ...long, contexts: depotRows(90).map(({ contexts }) => contexts[0]) }, short],
      '--metrics',
      'grounded',
    );
    expect(code).toBe(3);
    expect(lines().map(({ scores: { grounded } }) => grounded.cause ?? grounded.status)).toEqual([
      'too_long',
      'scored',
    ]);
  });
});
