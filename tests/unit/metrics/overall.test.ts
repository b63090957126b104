import { describe, expect, it } from 'vitest';
import { CellFailure } from '../../../src/core/errors';
import { byQuotation, fakeModels } from '../../support/fakes';
import { scoreOn } from '../../support/scoring';

const judged = (id, fields, script?, options?) => scoreOn(fakeModels(script), id, fields, { mode: 'judge', options });

const FACTS = ['The gate is red.', 'The roof is slate.', 'The yard is paved.', 'The well is dry.'];

describe('overall', () => {
  const row = { question: 'What colour?', answer: FACTS[0], contexts: [FACTS[0]] };
  const script = {
    write: () => ['a?', 'b?', 'c?'],
    embed: (text) => (text === row.question ? [1, 0] : [0.5, 0.866]),
    choose: (_, labels) => labels[0],
  };

  it('is renormalised over the parts that apply', async () => {
    expect((await judged('overall', row, script)).value).toBeCloseTo((0.3 + 0.2 * 0.5 + 0.15) / 0.65, 5);
    expect((await judged('overall', row, script, { 'overall.context_relevance': 0 })).value).toBe(0.8);
  });

  it('cannot pass an answer with one unsupported claim, however good its mean', async () => {
    const choose = (prompt, labels) => (prompt.includes('Judge a statement') ? byQuotation(prompt) : labels[0]);
    const fields = { ...row, answer: FACTS.join(' '), contexts: FACTS.slice(0, 3) };
    const { pass, value, parts } = await judged('overall', fields, { ...script, embed: () => [1, 0], choose });
    expect([pass, value < 0.5, parts.faithfulness]).toEqual([false, true, 0.75]);
  });

  it('cannot pass a wrong answer', async () => {
    const choose = (_, labels) => (labels.includes('No') ? 'No' : 'A');
    expect((await judged('overall', { ...row, reference: ['Blue.'] }, { ...script, choose })).pass).toBe(false);
  });

  it.each([
    ['No', 1],
    ['Yes', 0],
  ])('where the passages hold the answer: %s, gives a refusal %d', async (holds, value) => {
    const choose = (_, labels) => (labels.includes('No') ? holds : 'A');
    const score = await judged('overall', { ...row, answer: 'Sorry, I don’t know.' }, { ...script, choose });
    expect(score).toMatchObject({ value, pass: value === 1 });
  });

  it.each([
    [undefined, true, 0],
    ['<think>Hm, the gate', true, 0],
    [undefined, false, 1],
  ])('with the answer %j, in data that has answers: %s, is %d', async (answer, hasAnswers, value) => {
    const score = await scoreOn(fakeModels(script), 'overall', { ...row, answer }, { mode: 'judge', hasAnswers });
    expect(score).toMatchObject({ value, pass: value === 1 });
  });

  it('fails when a part does', async () => {
    const write = () => {
      throw new CellFailure('bad_reply', 'Prose.');
    };
    expect(await judged('overall', row, { ...script, write })).toMatchObject({
      status: 'failed',
      cause: 'part_failed',
    });
  });
});
