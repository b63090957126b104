import { expect, it } from 'vitest';
import { alikeCases, duplicatesIn, REFUSAL, sourcesOf, startsFor } from '../../../src/analysis/test-cases';

const contexts = ['Dogs travel free. They stay on a lead.', 'Parking costs £6 a day. Spaces cannot be reserved.'];
const sample = { id: '1', question: 'What does parking cost?', answer: 'It is £9.', contexts, extra: {} };
const cellsWith = (...evidence) => ({ one: { score: { status: 'scored', evidence } } });
const starts = (judgement, cells = {}) => startsFor(sample, cells, sourcesOf(sample, cells), judgement);

it('a right answer starts from what the cause points to', () => {
  expect(starts({ verdict: 'flagged', cause: 'generation' })[0]).toMatchObject({
    text: 'Parking costs £6 a day.',
    passage: contexts[1],
  });
  const text = 'Cars are welcome. The fee is £4.';
  const missed = cellsWith({ kind: 'document', name: 'cars.md', text, best: { start: 18, end: 32 }, answers: true });
  expect(starts({ verdict: 'flagged', cause: 'retrieval' }, missed)).toMatchObject([
    { text: 'The fee is £4.', passage: text },
  ]);
  expect(starts({ verdict: 'flagged', cause: 'documents' })).toEqual([{ label: 'A refusal', text: REFUSAL }]);
});

it('only an answer that passed is offered as the right one', () => {
  const offers = (judgement) => starts(judgement).some(({ text }) => text === sample.answer);
  expect([{ verdict: 'passed' }, { verdict: 'flagged' }, undefined].map(offers)).toEqual([true, false, false]);
});

it('tells a repeated question from a reworded one, and from another', () => {
  const cases = [
    'Are dogs allowed on deck?',
    'are dogs allowed on deck',
    'Is a dog allowed on the deck?',
    'Are cats allowed on deck?',
  ].map((question, index) => ({ id: `c${index}`, question }));
  expect(Object.fromEntries(duplicatesIn(cases))).toEqual({
    c1: { of: 'c0', isExact: true },
    c2: { of: 'c0', isExact: false },
  });
  expect(alikeCases(cases[0], cases).map(({ id }) => id)).toEqual(['c1', 'c2']);
});
