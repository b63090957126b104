import { readFileSync } from 'node:fs';
// Metrics of a user's own, through the library and `eval --plugin`.
import { describe, expect, it, onTestFinished } from 'vitest';
import { createSession, evaluate } from '../../src/cli/library';
import { rescored } from '../../src/evaluation/cells';
import { readBundle } from '../../src/import/saved/bundle';
import { mockJudge } from '../support/mock-judge';
import { chambers, jsonLines, scratch } from '../support/processes';

const ROWS = [
  { answer: 'Hold on, please.', reference: 'Hold on, please.', team: 'north' },
  { answer: 'Wait.', reference: 'Wait.', team: 'south' },
];
const polite = { id: 'polite', score: ({ answer }) => Number(answer.includes('please')) };
const scoresBy = async (plugin, settings = {}) =>
  (await evaluate(ROWS, { metrics: [{ id: 'own', ...plugin }], cache: false, ...settings })).rows.map(
    ({ scores }) => scores.own,
  );

describe('a plain function', () => {
  it('flags the rows under one half', async () => {
    const { summary } = await evaluate(ROWS, { metrics: ['exact_match', polite] });
    expect(summary).toMatchObject({ polite: { mean: 0.5, flagged: 1 }, exact_match: { flagged: 0 } });
  });

  it('may have its own scale, direction and threshold', async () => {
    const length = { score: async ({ answer }) => answer.length, max: 100, better: 'lower', threshold: 10 };
    expect(await scoresBy(length)).toMatchObject([
      { value: 16, pass: false },
      { value: 5, pass: true },
    ]);
  });

  it('sees the other columns', async () => {
    expect(await scoresBy({ score: ({ team }) => team === 'south' })).toMatchObject([{ value: 0 }, { value: 1 }]);
  });

  it('has its quotes placed in the answer', async () => {
    const [score] = await scoresBy({
      score: () => ({ value: 1, evidence: ['Fine.', { text: 'Here.', quote: 'on' }] }),
    });
    expect(score.evidence).toEqual([
      { kind: 'note', text: 'Fine.' },
      { kind: 'step', sound: false, text: 'Here.', at: [{ field: 'answer', index: 0, start: 5, end: 7 }] },
    ]);
  });

  it('fails only its own cell when it throws', async () => {
    const touchy = { id: 'touchy', score: ({ answer }) => (answer === 'Wait.' ? JSON.parse('{') : 1) };
    const { summary } = await evaluate(ROWS, { metrics: [touchy, polite] });
    expect(summary).toMatchObject({ touchy: { scored: 1, failed: 1 }, polite: { scored: 2, failed: 0 } });
  });

  it.each([undefined, NaN, '1', 2, { score: 1 }, { value: 1, evidense: 'Fine.' }, { value: 1, evidence: [7] }])(
    'fails its cell for %o',
    async (result) => {
      expect(await scoresBy({ score: () => result })).toMatchObject([{ status: 'failed' }, { status: 'failed' }]);
    },
  );

  it.each([{ score: () => null }, { score: () => 1, needs: ['contexts'] }])('can skip a row', async (plugin) => {
    expect(await scoresBy(plugin)).toMatchObject([{ status: 'skipped' }, { status: 'skipped' }]);
  });

  it('that never returns is stopped by the signal', async () => {
    const stopping = new AbortController();
    const score = () => new Promise(() => setTimeout(() => stopping.abort()));
    await expect(scoresBy({ score }, { signal: stopping.signal })).rejects.toThrow(/abort/);
  });

  it('cannot change the row for another metric', async () => {
    const meddler = { id: 'meddler', score: ({ reference }) => (reference.fill('other'), 1) };
    expect((await evaluate(ROWS, { metrics: [meddler, 'exact_match'] })).summary.exact_match.mean).toBe(1);
  });

  it.each([
    [{ ...polite, id: 'grounded' }, 'already'],
    [{ ...polite, id: 'very polite' }, 'must start with a letter'],
    [{ ...polite, id: 'constructor' }, 'every JavaScript object'],
    [{ ...polite, threshold: 3 }, 'must lie from 0 to 1'],
    [{ id: 'polite' }, 'a function named score'],
    [{ ...polite, treshold: 0.9 }, '"treshold" is not known'],
  ])('is refused before any scoring if it is %o', async (plugin, cause) => {
    await expect(evaluate(ROWS, { metrics: [plugin] })).rejects.toThrow(cause);
  });

  it('is refused the session that runs it, and may use another', async () => {
    const [session, other] = [createSession({ metrics: ['exact_match'] }), createSession({ metrics: ['exact_match'] })];
    const using = (id, one) => ({ id, score: async () => (await one.evaluate(ROWS)).summary.exact_match.mean });
    const { rows } = await session.evaluate(ROWS, { metrics: [using('own', session), using('other', other)] });
    await Promise.all([session.dispose(), other.dispose()]);
    expect(rows[0].scores).toMatchObject({
      own: { detail: expect.stringContaining('cannot use the session') },
      other: { value: 1 },
    });
  });

  it.each([{ option: {} }, { method: { secondOpinon: true } }])(
    'is not run under the misspelt %o',
    async (settings) => {
      await expect(scoresBy(polite, settings)).rejects.toThrow('is not known');
    },
  );

  it('takes a new threshold from its bundle, without its code', async () => {
    const entries = await readBundle(new Blob([await (await evaluate(ROWS, { metrics: [polite] })).bundle()]));
    const { setup } = entries.find(({ type }) => type === 'run').run;
    const { cells } = entries.findLast(({ type }) => type === 'cells');
    const lenient = { ...setup, metrics: [{ ...setup.metrics[0], options: { threshold: 0 } }] };
    expect([cells.polite.score.pass, rescored(cells, lenient).polite.score.pass]).toEqual([false, true]);
  });
});

describe('the models that it borrows', () => {
  it('include the checker, which is named in the score', async () => {
    const score = async ({ answer }, { checker }) => (await checker.check(answer, 'Hold on, please.')).probability;
    const [first] = await scoresBy({ score }, { checker: 'fast' });
    expect(first).toMatchObject({ pass: true, by: { models: ['nli-deberta-v3-xsmall'] } });
  });

  it('include the embedder', async () => {
    const score = ({ answer }, { embedder }) => embedder.similarity(answer, 'Wait.');
    const [other, same] = await scoresBy({ score });
    expect([other.value < 0.9, same.value]).toEqual([true, expect.closeTo(1, 3)]);
  });

  it('fail only the cell that gives them no text', async () => {
    const scores = await scoresBy({
      score: ({ answer, reference }, { embedder }) => embedder.similarity(answer, reference),
    });
    expect(scores.map(({ detail }) => detail)).toEqual(Array(2).fill('The embedder takes text, and was given a list.'));
  });

  it('include the judge', async () => {
    const mock = await mockJudge();
    onTestFinished(mock.stop);
    const score = async (_, { judge }) => ({
      value: (await judge.choose('Pick A or C.', ['A', 'C'])).A,
      evidence: await judge.write('Why?'),
    });
    const [first] = await scoresBy({ score }, { server: { url: mock.url, concurrency: 1 } });
    expect(first).toMatchObject({ value: 0.9, evidence: [{ text: 'It meets the criterion.' }] });
  });
});

describe('eval --plugin', () => {
  function evalWith(name, source, ...flags) {
    const path = scratch();
    onTestFinished(path.remove);
    return chambers(['eval', path('rows.jsonl', jsonLines(ROWS)), '--plugin', path(name, source), ...flags]);
  }
  const METRIC = `{ id: 'isPolite', score: ({ answer }) => answer.includes('please') }`;

  it.each([
    ['default.mjs', `export default ${METRIC}`],
    ['list.mjs', `export default [${METRIC}]`],
    ['named.mjs', `export const one = ${METRIC}; export const unrelated = 3; setInterval(() => {}, 1000);`],
    ['common.cjs', `module.exports = { one: ${METRIC} }`],
  ])('scores and gates what %s exports', async (name, source) => {
    const { code, lines } = await evalWith(name, source, '--max-flagged', 'isPolite=0');
    expect([code, lines().map(({ scores }) => scores.isPolite.value)]).toEqual([1, [1, 0]]);
  });

  it.each([
    ['never returns', `export default { id: 'isPolite', score: () => new Promise(() => {}) }`],
    ['is killed', `export default { id: 'isPolite', score: () => process.kill(process.pid, 'SIGKILL') }`],
    ['cannot be loaded', `throw new Error('No luck')`],
  ])('leaves no earlier pass behind if it %s', async (_, source) => {
    const path = scratch();
    onTestFinished(path.remove);
    const [junit, summary, other] = [path('j.xml'), path('s.md'), path('notes.md', 'Mine')];
    const flags = ['--max-flagged', 'isPolite=1', '--junit', junit, '--summary', summary];
    expect((await evalWith('sound.mjs', `export default ${METRIC}`, ...flags)).code).toBe(0);
    expect((await evalWith('broken.mjs', source, ...flags, '--summary', other)).code).not.toBe(0);
    expect([junit, summary, other].map((file) => readFileSync(file, 'utf8'))).toEqual([
      expect.stringContaining('failures="1"'),
      expect.stringContaining('Chambers: FAILED'),
      'Mine',
    ]);
  });

  it('fails its gate where every answer is empty', async () => {
    const path = scratch();
    onTestFinished(path.remove);
    const file = path('rows.jsonl', jsonLines([{ question: 'Why?', answer: '' }]));
    const plugin = path('calm.mjs', `export default { id: 'calm', score: ({ answer }) => !answer.includes('!') }`);
    expect((await chambers(['eval', file, '--plugin', plugin, '--max-flagged', 'calm=0'])).code).toBe(1);
  });

  it('names the line at which a function threw', async () => {
    const { lines } = await evalWith(
      'own.mjs',
      `export default { id: 'a', score(row) {\n return JSON.parse(row.answer) } }`,
    );
    expect(lines()[0].scores.a.detail).toMatch(/ \(own.mjs, line 2\)$/);
  });

  it.each([
    `setTimeout(() => { throw new Error('No some.one@postbox-invented.net'); })`,
    `Promise.reject(new Error('No some.one@postbox-invented.net'))`,
  ])('masks a stray error, and does not exit as a gate does: %s', async (stray) => {
    const { code, stderr } = await evalWith(
      'stray.mjs',
      `export default { id: 'a', score: () => new Promise((done) => { ${stray}; setTimeout(done, 50, 1); }) }`,
    );
    expect([code, stderr]).toEqual([3, expect.stringContaining('Error: No █')]);
    expect(stderr).not.toContain('postbox');
  });

  it('says so when a function never returns', async () => {
    const { code, stderr } = await evalWith(
      'stuck.mjs',
      `export default { id: 'a', score: () => new Promise(() => {}) }`,
    );
    expect([code, stderr]).toEqual([3, expect.stringContaining('neither returned nor failed')]);
  });

  it.each([
    ['export default 3', 'exports no metric'],
    ['export default {', 'could not be loaded'],
    ['\n\nexport default { id: ; }', '(bad.mjs, line 3)'],
    ['\nnowhere();', '(bad.mjs, line 2)'],
    [`export const one = ${METRIC}, other = { id: 'other', scor: () => 1 }`, 'a function named score'],
  ])('names the fault in "%s"', async (source, cause) => {
    expect(await evalWith('bad.mjs', source)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});
