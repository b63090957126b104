import { describe, expect, it } from 'vitest';
import { defaultMetrics } from '../../../src/evaluation/plan';
import { readDocuments } from '../../../src/cli/input/documents';
import { readRecords } from '../../../src/import/records';
import { knowledgeBaseOf } from '../../../src/lab/knowledge-base';
import { askedOf } from '../../../src/metrics/shared/earlier-sentences';
import { fakeModels } from '../../support/fakes';
import { assistant, called, user } from '../../support/logs';
import { evaluatorOn, sample, scoreOn } from '../../support/scoring';

const odds = (holds) => (holds ? 20 : -20);
/** Only what names PayPal answers, "hello" asks nothing, and a sentence's first word gives its role. */
const models = () =>
  fakeModels({
    read(text, { windows }) {
      const isHeld = windows.flat().join().includes('PayPal');
      return {
        roles: /^Sorry/.test(text) ? [0, 0, 9] : /^(?:Hi|Let|Thanks)/.test(text) ? [0, 9, 0] : [9, 0, 0],
        findings: [isHeld, isHeld, !text.includes('hello'), text.includes('PayPal')].map(odds),
      };
    },
  });
const score = (id, fields) => scoreOn(models(), id, fields);
const turnsOf = (...messages) => readRecords([{ messages: messages.flat() }]).samples;

const question = 'do u take paypal';
const [HELD, ...JUNK] = ['PayPal is not accepted.', 'We open at nine.', 'Gift cards last.', 'Returns are free.'];

describe('the search', () => {
  it('has worked if one passage among many answers', async () => {
    const row = { question, contexts: [...JUNK, HELD] };
    expect(await score('search_sufficiency', row)).toMatchObject({ pass: true, parts: { passages: 4, useful: 1 } });
    expect((await score('context_relevance', row)).value).toBe(0.25);
  });

  it.each([[JUNK], [[]]])('has not, with %j', async (contexts) => {
    expect((await score('search_sufficiency', { question, contexts })).pass).toBe(false);
  });

  it.each(['search_sufficiency', 'context_relevance', 'context_precision', 'answer_relevance'])(
    '%s skips small talk',
    async (id) => {
      const { detail } = await score(id, { question: 'hello', answer: 'Hi there!', contexts: JUNK });
      expect(detail).toMatch(/small talk/);
    },
  );

  it.each([
    ['get_order', 'skipped'],
    ['search_flights', 'skipped'],
    ['update_policy', 'skipped'],
    ['searchHelpCenter', 'scored'],
    ['kb_lookup', 'scored'],
    ['search', 'scored'],
  ])('after a call to %s is %s', async (name, status) => {
    const [turn] = turnsOf(user(question), called(name, {}, JUNK[0]), assistant('No.'));
    for (const id of ['search_sufficiency', 'context_relevance']) expect((await score(id, turn)).status).toBe(status);
  });

  it('grades a passage that stands after a tool’s result under its own number', async () => {
    const row = { question, contexts: ['{"id": 1}', HELD], tool_calls: [{ name: 'get_order', result: '{"id": 1}' }] };
    expect(await score('context_relevance', row)).toMatchObject({ value: 1, evidence: [{ index: 1 }] });
  });
});

it('a follow-up is read after the exchange before it', () => {
  const history = [user('Cards?'), assistant('Yes.'), user('Which?'), assistant('One moment.'), assistant('Visa.')];
  expect(askedOf(sample({ question: 'And Amex?', history }))).toEqual({
    question: 'And Amex?',
    earlier: { question: 'Which?', answer: 'One moment. Visa.' },
  });
});

describe('a refusal', () => {
  it.each([
    ['Sorry, I do not know.', [HELD], 'wrong refusal'],
    ['Sorry, I do not know.', JUNK, 'right refusal'],
    ['Sorry, I do not know. Our desk opens at nine.', [HELD], 'wrong refusal'],
    ['Sorry, I do not know about cheques. PayPal is not accepted.', [HELD], 'answered'],
    ['Sorry, I do not know.', undefined, 'declined'],
  ])('%j beside %j is: %s', async (answer, contexts, band) => {
    expect((await score('declined', { question, answer, contexts })).band).toBe(band);
  });

  it('is right after a call that failed, whatever the passages hold', async () => {
    const row = { question, answer: 'Sorry, no idea.', contexts: [HELD], tool_calls: [{ name: 'pay', failed: true }] };
    expect((await score('declined', row)).band).toBe('right refusal');
  });

  it('is wrong if a tool’s result holds the answer', async () => {
    const tool_calls = [{ name: 'get_methods', result: HELD }];
    expect((await score('declined', { question, answer: 'Sorry, no idea.', tool_calls })).band).toBe('wrong refusal');
  });
});

describe('relevance', () => {
  it('follows the reader, whatever words the answer shares with the question', async () => {
    expect((await score('answer_relevance', { question, answer: HELD })).pass).toBe(true);
    expect((await score('answer_relevance', { question, answer: 'We do take cards.' })).pass).toBe(false);
  });

  it('skips a reply that only leads on, but not a last word that says nothing', async () => {
    const turns = turnsOf(user(question), assistant('Let me check that.'), assistant('Thanks for writing to us.'));
    expect((await score('answer_relevance', turns[0])).status).toBe('skipped');
    expect((await score('answer_relevance', turns[1])).pass).toBe(false);
  });
});

describe('the documents', () => {
  async function coverage(texts, fields) {
    const source = models();
    const evaluator = await evaluatorOn(source, ['document_coverage']);
    const documents = await readDocuments(
      texts.map((text, index) => ({ name: `${index}.md`, text })),
      expect.unreachable,
    );
    evaluator.documents = await knowledgeBaseOf(documents, (await source.embedder()).model);
    return (await evaluator.scoreRow(sample({ question, contexts: JUNK, ...fields }))).document_coverage.score;
  }

  it('give the passage that the search should have found', async () => {
    expect(await coverage([...JUNK, HELD])).toMatchObject({
      pass: true,
      evidence: [{ kind: 'document', name: '3.md', text: HELD, answers: true }],
    });
  });

  it('lack what no passage of theirs answers', async () => {
    expect(await coverage(JUNK)).toMatchObject({ pass: false, evidence: [{ answers: false }] });
  });

  it('are not asked about a tool’s business', async () => {
    const [turn] = turnsOf(user('Cancel order 5'), called('cancel_order', {}, 'Done'), assistant('Cancelled.'));
    expect((await coverage(JUNK, turn)).status).toBe('skipped');
  });
});

it.each([
  [[['refund', 'Error: card expired']], 0],
  [
    [
      ['refund', 'Error: timed out'],
      ['refund', 'Refunded'],
    ],
    1,
  ],
  [[['search_docs', 'Tickets cannot be refunded.']], 1],
  [[['search_docs', 'Error: the index is down']], 0],
])('tools_worked of %j is %d', async (calls, value) => {
  const tool_calls = calls.map(([name, result]) => ({ name, result }));
  expect((await scoreOn({}, 'tools_worked', { tool_calls })).value).toBe(value);
});

it('unbacked_action counts only the turns that claim an action, with or without a call', async () => {
  expect((await score('unbacked_action', { answer: 'We open at nine.', tool_calls: [] })).status).toBe('skipped');
  expect((await score('unbacked_action', { answer: 'I have cancelled your order.' })).pass).toBe(false);
});

it('unbacked_action does not take a recited rule for an act', async () => {
  const contexts = ['Club members get 15% off.'];
  const statusOf = async (answer) => (await score('unbacked_action', { answer, contexts })).status;
  expect(await statusOf('The rest goes back to your card.')).toBe('skipped');
  expect(await statusOf("I've added the discount to your order.")).toBe('scored');
});

it.each([
  ['question answer contexts', 'grounded answer_relevance declined search_sufficiency'],
  ['answer reference', 'answer_match'],
  ['question contexts reference_contexts', 'search_sufficiency recall_at_k'],
  ['answer tool_calls', 'grounded unbacked_action tools_worked'],
])('the defaults for %s are %s', (fields, ids) => {
  const filled = Object.fromEntries(fields.split(' ').map((field) => [field, 1]));
  expect(defaultMetrics({ filled }).join(' ')).toBe(ids);
});
