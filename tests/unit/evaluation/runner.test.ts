import { describe, expect, it } from 'vitest';
import { withSecondOpinion } from '../../../src/checking/second-opinion';
import { CellFailure, Halt } from '../../../src/core/errors';
import { range } from '../../../src/core/lists';
import { briefsOf } from '../../../src/core/score';
import { rescored } from '../../../src/evaluation/cells';
import { rowOrder } from '../../../src/evaluation/order';
import { metricOf, withOption } from '../../../src/evaluation/plan';
import { continueRun } from '../../../src/evaluation/runner';
import { warningsFor } from '../../../src/evaluation/warnings';
import { modelLibrary } from '../../../src/models/source';
import { byQuotation, fakeModels } from '../../support/fakes';
import { evaluatorOn, sample, scoreOn } from '../../support/scoring';

const JUDGE = { mode: 'judge' };
const row = (index) => sample({ answer: `Bay ${index} is open.`, contexts: [`Bay ${index} is open.`] });

describe('a run', () => {
  function storeOf(size) {
    const [cells, saved] = [range(size).map(() => ({})), []];
    const save = async (index, next) => void ((cells[index] = { ...next }), saved.push(index));
    return {
      saved,
      save,
      briefs: async () => cells.map(briefsOf),
      sample: async (index) => row(index),
      cells: async (index) => cells[index],
    };
  }

  async function go(store, script, pace = {}) {
    const evaluator = await evaluatorOn(fakeModels(script), ['grounded'], JUDGE);
    return continueRun({ setup: evaluator.setup, seed: 7, size: 50, models: {} }, evaluator, store, {
      width: 1,
      retry: false,
      ...pace,
    });
  }

  it('that stopped at row 37 of 50 resumes at 38, in its seeded order', async () => {
    const store = storeOf(50);
    const pausing = new AbortController();
    const onRow = () => store.saved.length === 37 && pausing.abort();
    expect(await go(store, {}, { signal: pausing.signal, onRow })).toBe(false);
    expect(store.saved).toHaveLength(37);
    expect(await go(store, {})).toBe(true);
    expect(store.saved).toEqual(rowOrder(50, 7));
    expect(store.saved).not.toEqual(range(50));
    expect(store.saved.toSorted((a, b) => a - b)).toEqual(range(50));
  });

  it('that began with another judge is not continued', async () => {
    const store = storeOf(3);
    const evaluator = await evaluatorOn(fakeModels(), ['grounded'], JUDGE);
    const run = { setup: evaluator.setup, seed: 7, size: 3, models: { judge: { id: 'earlier', revision: 'main' } } };
    await expect(continueRun(run, evaluator, store, { width: 1 })).rejects.toThrow('began with another judge');
    expect(store.saved).toEqual([]);
  });

  const failingAt = (bay, error) => ({
    choose(prompt) {
      if (prompt.includes(`Bay ${bay} `)) throw error;
      return byQuotation(prompt);
    },
  });

  it('fails one cell for a bad reply, and retries that cell alone', async () => {
    const store = storeOf(50);
    await go(store, failingAt(3, new CellFailure('bad_reply', 'Prose.')));
    expect(
      (await store.briefs()).flatMap(({ grounded }, index) => (grounded.status === 'failed' ? [index] : [])),
    ).toEqual([3]);
    await go(store, {}, { retry: true });
    expect(store.saved.slice(50)).toEqual([3]);
  });

  it('stops at a lost device, and keeps what was finished', async () => {
    const store = storeOf(50);
    await expect(go(store, failingAt(rowOrder(50, 7)[5], new Halt('Lost.')))).rejects.toThrow('Lost.');
    expect(store.saved).toHaveLength(5);
  });
});

it('gives 40 verdicts for 40 facts', async () => {
  const answer = range(40)
    .map((index) => row(index).answer)
    .join(' ');
  expect((await scoreOn(fakeModels(), 'faithfulness', { answer, contexts: [answer] }, JUDGE)).evidence).toHaveLength(
    40,
  );
});

it('fails the cell when 2 verdicts come back for 5 claims', async () => {
  const judge = async () => ({
    record: { id: 'short' },
    model: {
      choose: async () => [
        [1, 0, 0, 0],
        [1, 0, 0, 0],
      ],
    },
  });
  const answer = range(5)
    .map((index) => row(index).answer)
    .join(' ');
  expect(await scoreOn({ judge }, 'sentence_faithfulness', { answer, contexts: [answer] }, JUDGE)).toMatchObject({
    status: 'failed',
    detail: expect.stringContaining('2 verdicts for 5'),
  });
});

it('has a judge find the last line of 9,000 tokens', async () => {
  const context = `${range(1200)
    .map((index) => `Shelf ${index} holds spare parts.`)
    .join(' ')} The key is under the mat.`;
  const models = fakeModels();
  expect(
    (await scoreOn(models, 'grounded', { answer: 'The key is under the mat.', contexts: [context] }, JUDGE)).pass,
  ).toBe(true);
  expect(models.prompts.length).toBeGreaterThan(2);
});

it('asks once for what metrics, or two systems, share', async () => {
  const models = fakeModels();
  await (
    await evaluatorOn(models, ['grounded', 'sentence_faithfulness', 'faithfulness', 'hallucination'], JUDGE)
  ).scoreRow(row(1));
  expect(models.prompts).toHaveLength(1);

  const retrieval = await evaluatorOn(models, ['context_precision', 'context_recall'], JUDGE);
  const shared = { ...row(2), question: 'Which bay?', reference: ['Bay 2 is open.'] };
  const [first, asked] = [await retrieval.scoreRow(shared), models.prompts.length];
  expect(await retrieval.scoreRow({ ...shared, answer: 'Another answer.' })).toEqual(first);
  expect(models.prompts).toHaveLength(asked);
});

it('recomputes under a new threshold from what was stored', async () => {
  const evaluator = await evaluatorOn(fakeModels(), ['faithfulness'], JUDGE);
  const cells = structuredClone(await evaluator.scoreRow({ ...row(1), answer: 'Bay 1 is open. Bay 2 is open.' }));
  const metrics = withOption(evaluator.setup.metrics, metricOf(evaluator.setup, 'faithfulness'), 'threshold', 0.5);
  expect(
    [cells, rescored(cells, { ...evaluator.setup, metrics })].map(({ faithfulness }) => faithfulness.score.pass),
  ).toEqual([false, true]);
});

it('recomputes a run of an earlier version, unless its measurements had another shape', async () => {
  const evaluator = await evaluatorOn(fakeModels(), ['context_relevance'], JUDGE);
  const { setup } = evaluator;
  const cells = await evaluator.scoreRow({ ...row(1), question: 'Which bay?' });
  const passUnder = (version) => {
    const metrics = [{ ...setup.metrics[0], version, options: { threshold: 2 } }];
    return rescored(cells, { ...setup, metrics }).context_relevance.score.pass;
  };
  expect([0, 1, 4, 5].map(passUnder)).toEqual([true, false, false, true]);
});

it('sends only the unsure claims for a second opinion, and names who decided', async () => {
  const checker = (by) => ({ check: async (claims) => claims.map((probability) => ({ probability, by })) });
  const verdicts = await withSecondOpinion(checker('quick'), checker('judge')).check([0.95, 0.4, 0.02, 0.7], []);
  expect(verdicts.map(({ probability, by }) => `${probability} ${by}`)).toEqual([
    '0.95 quick',
    '0.4 judge',
    '0.02 quick',
    '0.7 judge',
  ]);
});

it('names a missing embedder, and tries nothing else', async () => {
  const models = fakeModels();
  const { embedder } = modelLibrary({ files: { manifest: async () => undefined } })({ embedder: 'all-MiniLM-L6-v2' });
  await expect(evaluatorOn({ ...models, embedder }, ['answer_relevance'], JUDGE)).rejects.toThrow(
    /all-MiniLM-L6-v2 is not on this machine/,
  );
  expect(models.prompts).toEqual([]);
});

it('warns of a language that a model does not know, and of a model that judges itself', async () => {
  const { setup } = await evaluatorOn(fakeModels(), ['answer_match']);
  expect(warningsFor({ foreignShare: 0 }, setup)).toEqual([]);
  expect(warningsFor({ foreignShare: 1 }, setup)[0]).toMatch(/knows English best.*multilingual/);
  expect(warningsFor({ foreignShare: 0, recipe: { generator: { id: 'a' } } }, { ...setup, judge: 'a' })[0]).toMatch(
    /also judges/,
  );
});
