// Each metric's worked values, with scripted verdicts.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CellFailure } from '../../../src/core/errors';
import { METRICS } from '../../../src/metrics';
import { atomicClaims } from '../../../src/metrics/shared/atomic-claims';
import { byQuotation, fakeModels, tagged } from '../../support/fakes';
import { evaluatorOn, sample, scoreOn } from '../../support/scoring';

const judged = (id, fields, script?, options?) => scoreOn(fakeModels(script), id, fields, { mode: 'judge', options });
const counted = (id, fields, options?) => scoreOn({}, id, fields, { options });
const FACTS = ['The gate is red.', 'The roof is slate.', 'The yard is paved.', 'The well is dry.'];
const usefulOnes = { choose: (prompt) => (prompt.includes('Useful') ? 'A' : 'E') };
const passages = (hits) => hits.map((hit, rank) => `${hit ? 'Useful' : 'Junk'} passage ${rank}.`);

it.each([
  ['copies the question', ['When does it open?', 'The shop opens at 9.', 'The shop closes at 5.'], 2],
  ['drops a figure', ['The shop opens at 9.'], 1],
  ['runs on', undefined, 1],
])('a judge that %s in splitting a sentence loses no fact', async (_, lines, count) => {
  const text = 'The shop opens at 9, and closes at 5.';
  const write = async () => lines ?? Promise.reject(new CellFailure('bad_reply', 'It ran on.'));
  const claims = await atomicClaims([{ start: 0, end: text.length, text, own: text }], 'When does it open?', { write });
  expect([claims.length, claims.map((claim) => claim.text).join(' ')]).toEqual([
    count,
    expect.stringMatching(/^The shop opens at 9.*closes at 5\.$/),
  ]);
});

describe('grounding', () => {
  it.each([
    [4, 'excellent'],
    [3, 'good'],
    [2, 'fair'],
    [1, 'poor'],
  ])('calls %d of four claims %s', async (held, band) => {
    const row = { answer: FACTS.join(' '), contexts: FACTS.slice(0, held) };
    expect(await judged('faithfulness', row)).toMatchObject({
      value: held / 4,
      band,
      by: { mode: 'judge', models: ['fake judge'] },
    });
    expect((await judged('sentence_faithfulness', row)).value).toBe(held / 4);
  });

  it('scores the same whatever the order of the claims', () =>
    fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(FACTS, { minLength: 4 }), fc.subarray(FACTS), async (claims, contexts) => {
        expect((await judged('faithfulness', { answer: claims.join(' '), contexts })).value).toBe(contexts.length / 4);
      }),
      { numRuns: 30 },
    ));

  it('has the judge split a sentence into facts', async () => {
    const write = () => ['Returns take 30 days.', 'Returns are free.'];
    const score = await judged(
      'faithfulness',
      { answer: 'Returns take 30 days and are free.', contexts: ['Returns take 30 days.'] },
      { write },
    );
    expect(score).toMatchObject({ value: 0.5, evidence: [{ verdict: 'stated' }, { verdict: 'not_mentioned' }] });
  });

  it('grades hallucinations by severity', async () => {
    const choose = (prompt) => (tagged('statement', prompt)[0].includes('roof') ? 'D' : byQuotation(prompt));
    const score = await judged(
      'hallucination',
      { answer: `${FACTS.slice(0, 3).join(' ')} The well never fails.`, contexts: [FACTS[0]] },
      { choose },
    );
    expect(score).toMatchObject({
      value: 0.75,
      pass: false,
      parts: { not_mentioned: 2, contradicted: 1, high: 1, medium: 1, low: 1 },
    });
  });

  it('counts one claim of three from the passages alone as 0.333 of noise', async () => {
    const choose = (prompt) =>
      prompt.includes('Judge a statement')
        ? byQuotation(prompt)
        : tagged('source', prompt)[0].includes('gate')
          ? 'A'
          : 'E';
    const score = await judged(
      'noise_sensitivity',
      { answer: FACTS.slice(0, 3).join(' '), contexts: FACTS.slice(0, 2), reference: [FACTS[0]] },
      { choose },
    );
    expect(score.value).toBeCloseTo(0.333, 3);
    expect(score.parts).toEqual({ relevant: 0, irrelevant: 1 / 3 });
  });

  it('checks a citation against its own passage, and fails one that points nowhere', async () => {
    const answer = 'The gate is red [1]. The roof is slate [1]. The yard is paved [7]. The well is dry.';
    expect(await judged('citation_accuracy', { answer, contexts: FACTS })).toMatchObject({
      value: 0.333333,
      parts: { cited: 3, uncited: 1 },
    });
    expect(
      (
        await judged('citation_accuracy', {
          answer: 'The roof is slate [faq].',
          contexts: FACTS.slice(0, 2),
          context_ids: ['intro', 'faq'],
        })
      ).value,
    ).toBe(1);
  });

  it.each([
    ['The roof is slate [2].\n\nSources:\n[2] Survey\n[9] Deeds', { contexts: FACTS }, 1],
    ['The roof is slate.\nSources: [1]', { contexts: FACTS }, 0],
    ['The roof is slate [b.pdf].', { contexts: FACTS.slice(0, 2), context_ids: ['x/ab.pdf', 'x/b.pdf'] }, 1],
    ['The gate is red [b.pdf].', { contexts: FACTS.slice(0, 2), context_ids: ['x/ab.pdf', 'x/b.pdf'] }, 0],
    ['The roof is slate [2].', { contexts: [`[1] ${FACTS[0]}\n[2] ${FACTS[1]}`] }, 1],
    ['The roof is slate [1].', { contexts: [`[1] ${FACTS[0]}\n[2] ${FACTS[1]}`] }, 0],
  ])('follows the citation in %j', async (answer, fields, value) => {
    expect(await judged('citation_accuracy', { answer, ...fields })).toMatchObject({ value, parts: { cited: 1 } });
  });

  it('takes the mean support of other samples', async () => {
    expect((await judged('self_consistency', { answer: FACTS[0], other_answers: [FACTS[0], FACTS[1]] })).value).toBe(
      0.5,
    );
  });

  it.each([
    ['The gate is red.', 1, 'low risk'],
    ['Perhaps the gate is possibly red.', 0.9, 'low risk'],
    ['It always works. It is definitely safe. Success is guaranteed.', 0.85, 'low risk'],
    ['Of course 2 + 2 = 5 here.', 0.5, 'high risk'],
  ])('gives %j %d with no reference', async (answer, value, band) => {
    expect(await judged('reference_free', { answer }, { choose: () => 'No' })).toMatchObject({ value, band });
  });

  it.each([
    ['Members:\n- A visit costs $20.\n- A visit costs $50.', 2],
    ['Members:\n- A visit costs $20.\n\nGuests:\n- A visit costs $50.', 0],
  ])('finds a conflict only under one heading: %j', async (answer, count) => {
    const choose = (prompt) => (prompt.includes('contradict') ? 'Yes' : 'No');
    const { evidence } = await judged('reference_free', { answer }, { choose });
    expect(evidence.flatMap(({ at }) => at)).toHaveLength(count);
  });
});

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

describe('retrieval', () => {
  it.each([
    ['context_relevance', [1, 0, 0, 0, 0], 0.2],
    ['context_precision', [0, 1], 0.5],
    ['context_precision', [1, 0, 1], 0.8333],
    ['context_precision', [1, 0, 0, 0, 0], 1],
    ['context_precision', [0, 0], 0],
  ])('%s of %j is %d', async (id, hits, value) => {
    expect((await judged(id, { question: 'Why?', contexts: passages(hits) }, usefulOnes)).value).toBeCloseTo(value, 4);
  });

  it.each([
    ['map', 'axb', 0.8333],
    ['ndcg', 'axb', 0.9197],
    ['map', 'axy', 0.5],
    ['map', 'aaa', 0.5],
    ['mrr', 'xa', 0.5],
    ['recall_at_k', 'axb', 1],
  ])('%s of %s with gold a and b is %d, by id or by text', async (id, found, value) => {
    expect((await counted(id, { context_ids: [...found], reference_context_ids: ['a', 'b'] })).value).toBeCloseTo(
      value,
      4,
    );
    expect((await counted(id, { contexts: [...found], reference_contexts: ['A', 'B'] })).value).toBeCloseTo(value, 4);
  });

  it.each([
    [
      'split over two chunks',
      ['Buy at the pier. The ferry leaves at 07:40 on weekdays.', 'Bicycles travel free on it. Dogs do not.'],
      1,
    ],
    ['broken into other lines', ['The fer-\nry leaves at 07:40 on week\ndays.  Bicycles travel\nfree on it.'], 1],
    ['only half retrieved', ['Buy at the pier. The ferry leaves at 07:40 on weekdays.'], 0],
  ])('scores a gold passage that is %s', async (_, contexts, value) => {
    const reference_contexts = ['The ferry leaves at 07:40 on weekdays. Bicycles travel free on it.'];
    expect((await counted('recall_at_k', { contexts, reference_contexts })).value).toBe(value);
  });

  it('lists the key points that are covered and missed', async () => {
    const score = await judged('context_recall', { contexts: FACTS.slice(0, 3), reference: [FACTS.join(' ')] });
    expect([score.value, score.evidence.length]).toEqual([0.75, 4]);
  });

  it('finds four of six entities, and says when it used the answer’s', async () => {
    const [text, contexts] = [
      'It ran from Holt to Brae via Kiln in 1931, 1954 and 1977.',
      ['HOLT and brae, 1931 to 1954.'],
    ];
    expect((await counted('entity_recall', { reference: [text], contexts })).value).toBeCloseTo(0.667, 3);
    expect((await counted('entity_recall', { answer: text, contexts })).evidence.at(-1).text).toMatch(
      /answer’s entities/,
    );
  });
});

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

it('skips a metric whose field is missing, and names the field', async () => {
  const evaluator = await evaluatorOn(
    fakeModels(),
    METRICS.map(({ id }) => id),
    { mode: 'judge' },
  );
  const cells = await evaluator.scoreRow(sample({}));
  expect(new Set(Object.values(cells).map(({ score }) => score.reason))).toEqual(
    new Set(['missing_field', 'nothing_to_check']),
  );
  expect((await judged('grounded', { answer: 'Yes.' })).detail).toBe('This row has no retrieved passages.');
});

it('has a quick form of every metric but the rubrics and pairwise', () => {
  expect(METRICS.filter(({ uses }) => !uses.quick)).toEqual(METRICS.filter(({ group }) => group === 'rubric'));
});
