import { describe, expect, it } from 'vitest';
import { fakeModels, tagged } from '../../support/fakes';
import { scoreOn } from '../../support/scoring';

const judged = (id, fields, script?, options?) => scoreOn(fakeModels(script), id, fields, { mode: 'judge', options });

const counted = (id, fields, options?) => scoreOn({}, id, fields, { options });

describe('answers', () => {
  const einstein = {
    question: 'Where and when was Einstein born?',
    answer: 'Einstein was born in 1879 in Spain.',
    reference: ['Einstein was born in 1879 in Germany.'],
  };
  const script = {
    write: (prompt) => ['Einstein was born in 1879.', `Einstein was born in ${/Spain|Germany/.exec(prompt)}.`],
    choose: (prompt) => (tagged('statement', prompt)[0].includes('1879') ? 'A' : 'D'),
  };

  it('finds TP = FP = FN = 1 for the wrong country', async () => {
    const score = await judged('answer_correctness', einstein, script);
    expect(score).toMatchObject({ value: 0.75 * 0.5 + 0.25, parts: { tp: 1, fp: 1, fn: 1, f: 0.5 } });
    expect(score.evidence.map(({ tag }) => tag)).toEqual(['tp', 'fp', 'fn']);
  });

  it('takes other weights, and a threshold that makes it 0 or 1', async () => {
    expect((await judged('answer_correctness', einstein, script, { 'answer_correctness.similarity': 0 })).value).toBe(
      0.5,
    );
    expect(
      (
        await judged('answer_correctness', einstein, script, {
          'answer_correctness.binary': 1,
          'answer_correctness.threshold': 0.7,
        })
      ).value,
    ).toBe(0);
  });

  it('gives F = 0 to an answer with no claims', async () => {
    expect((await judged('answer_correctness', { ...einstein, answer: 'Thanks!' }, script)).parts.f).toBe(0);
  });

  it('takes the mean cosine of three written questions, and 0 for an evasion', async () => {
    const written = {
      write: () => ['Same?', 'Same again?', 'Other?'],
      embed: (text) => (text === 'Other?' ? [0, 1] : [1, 0]),
    };
    expect(await judged('answer_relevance', einstein, written)).toMatchObject({ value: 0.666667, band: 'relevant' });
    expect((await judged('answer_relevance', { ...einstein, answer: 'No idea, sorry.' }, written)).value).toBe(0);
  });

  it.each([
    ['exact_match', 'The Nile.', 'nile', 1],
    ['exact_match', 'The Blue Nile', 'nile', 0],
    ['exact_match', '-4.5%', '4.5%', 0],
    ['exact_match', '5-10 days', '5 – 10 days', 1],
    ['exact_match', '$5', '€5', 0],
    ['exact_match', '<5', '>5', 0],
    ['exact_match', '.5', '5', 0],
    ['exact_match', 'O+', 'O-', 0],
    ['exact_match', 'C++', 'C#', 0],
    ['exact_match', '4,500', '4500', 1],
    ['exact_match', '$12.00', '$12', 1],
    ['exact_match', '5 €', '€5', 1],
    ['exact_match', '.5', '0.50', 1],
    ['token_f1', 'ten working days', 'ten days', 0.8],
    ['rouge_l', 'the cat sat down', 'the cat lay down', 0.75],
  ])('%s of %j against %j is %d, by the best reference', async (id, answer, reference, value) => {
    expect((await counted(id, { answer, reference: ['zebra', reference] })).value).toBe(value);
  });
});
