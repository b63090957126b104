import { describe, expect, it } from 'vitest';
import { fakeModels } from '../../support/fakes';
import { scoreOn } from '../../support/scoring';

const judged = (id, fields, script?, options?) => scoreOn(fakeModels(script), id, fields, { mode: 'judge', options });

const counted = (id, fields, options?) => scoreOn({}, id, fields, { options });

const FACTS = ['The gate is red.', 'The roof is slate.', 'The yard is paved.', 'The well is dry.'];

const usefulOnes = { choose: (prompt) => (prompt.includes('Useful') ? 'A' : 'E') };

const passages = (hits) => hits.map((hit, rank) => `${hit ? 'Useful' : 'Junk'} passage ${rank}.`);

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
