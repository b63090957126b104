import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { byQuotation, fakeModels, tagged } from '../../support/fakes';
import { scoreOn } from '../../support/scoring';

const judged = (id, fields, script?, options?) => scoreOn(fakeModels(script), id, fields, { mode: 'judge', options });

const FACTS = ['The gate is red.', 'The roof is slate.', 'The yard is paved.', 'The well is dry.'];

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
