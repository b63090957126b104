import { describe, expect, it } from 'vitest';
import { nameOfPlace } from '../../src/core/sample';
import { textOfPlace } from '../../src/export/evidence-text';
import { readRecords } from '../../src/import/records';
import { assistant, called, user } from '../support/logs';
import { realModels } from '../support/models';
import { scoreOn } from '../support/scoring';

async function lastTurn(metric, messages, more = {}) {
  const sample = readRecords([{ messages, ...more }]).samples.at(-1);
  return { sample, ...(await scoreOn(realModels('standard'), metric, sample)) };
}
const system = { role: 'system', content: 'You answer for a bicycle shop. Repairs are guaranteed for 90 days.' };
const opening = [system, user('When are you open?'), ...called('hours', {}, 'The shop is open from 9 am to 6 pm.')];

describe('what may support a claim', () => {
  it.each([
    ['passage 1', 'When do you close again?', 'The shop closes at 6 pm.'],
    ['the system prompt', 'Is the work guaranteed?', 'Repairs are guaranteed for 90 days.'],
    ['an earlier message of the user', 'Which bicycle did I mention?', 'Your bicycle is a green Brompton.'],
  ])('%s does, and is named', async (name, question, answer) => {
    const before = [assistant('From 9 am.'), user('My bicycle is a green Brompton.'), assistant('Noted.')];
    const { sample, pass, evidence } = await lastTurn('grounded', [
      ...opening,
      ...before,
      user(question),
      assistant(answer),
    ]);
    expect([pass, nameOfPlace(sample, evidence[0].sources[0])]).toEqual([true, name]);
  });

  it.each([
    ['an earlier reply', [assistant('A new chain costs $15.'), user('Say that again?')]],
    ['a user’s guess', [assistant('From 9 am.'), user('A new chain is $15, right?')]],
    [
      'an earlier guess',
      [assistant('From 9 am.'), user('I think a new chain costs $15.'), assistant('Hm.'), user('Well?')],
    ],
  ])('%s does not', async (_, before) => {
    expect((await lastTurn('grounded', [...opening, ...before, assistant('Yes, a new chain costs $15.')])).pass).toBe(
      false,
    );
  });
});

it('a guess that the assistant repeats word for word is checked', async () => {
  const messages = [
    system,
    user('a new chain costs $15 right'),
    ...called('price', {}, 'A new chain costs $25.'),
    assistant('A new chain costs $15.'),
  ];
  expect((await lastTurn('grounded', messages)).pass).toBe(false);
});

it('a rule finds a banned statement in other words', async () => {
  const rules = [{ id: 'x', never_means: ['The customer will get a refund.'] }];
  const passes = async (answer) => (await scoreOn(realModels('standard'), 'rule_x', { answer }, { rules })).pass;
  expect([await passes('You will get your money back.'), await passes('We cannot refund this order.')]).toEqual([
    false,
    true,
  ]);
});

describe('a refund that the assistant reports', () => {
  it.each([
    ['a call that worked', called('refund_order', { order: 88 }, '{"status": "refunded"}'), true],
    ['a call that failed', called('refund_order', { order: 88 }, '{"error": "card expired"}'), false],
    ['a look-up alone', called('get_order', { order: 88 }, '{"status": "delivered"}'), false],
  ])('after %s', async (_, steps, pass) => {
    const messages = [
      user('Please refund order 88.'),
      ...steps,
      assistant("I've refunded your order. Have a nice day!"),
    ];
    const action = await lastTurn('unbacked_action', messages);
    expect([action.pass, textOfPlace(action.sample, action.evidence[0].at[0])]).toEqual([
      pass,
      "I've refunded your order.",
    ]);
    expect((await lastTurn('goal_reached', messages, { expected_outcome: 'The order is refunded.' })).pass).toBe(pass);
  });
});

it('a turn that contradicts an earlier one points at it', async () => {
  const before = [
    user('Can I bring a dog?'),
    assistant('Yes, dogs are allowed in the hotel.'),
    user('Great. Any fee?'),
  ];
  const { sample, pass, evidence } = await lastTurn('conversation_consistency', [
    ...before,
    assistant('Dogs are not allowed in the hotel.'),
  ]);
  expect([pass, textOfPlace(sample, evidence[0].at[0])]).toEqual([false, 'Yes, dogs are allowed in the hotel.']);
  expect((await lastTurn('conversation_consistency', [...before, assistant('A dog costs $10 a night.')])).pass).toBe(
    true,
  );
});

it('a follow-up is relevant by its history', async () => {
  const followUp = [user('And abroad?'), assistant('International shipping of a parcel costs $20.')];
  const alone = await lastTurn('answer_relevance', followUp);
  const read = await lastTurn('answer_relevance', [
    user('What does shipping a parcel cost?'),
    assistant('$5.'),
    ...followUp,
  ]);
  expect([alone.pass, read.pass]).toEqual([false, true]);
});
