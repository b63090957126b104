import { describe, expect, it } from 'vitest';
import { decisiveTurn, summariseConversations } from '../../../src/analysis/conversations';
import { verdictsOf } from '../../../src/analysis/verdict';
import { mean, range } from '../../../src/core/lists';
import { setupOf } from '../../../src/cli/run/settings';
import { randomFrom } from '../../../src/evaluation/order';
import { hasFailed } from '../../../src/metrics/conversation/calls';
import { askedInFull } from '../../../src/metrics/shared/earlier-sentences';
import { meanInterval } from '../../../src/stats/intervals';
import { assistant, user } from '../../support/logs';
import { sample, scored, scoreOn } from '../../support/scoring';

const calls = (names) =>
  names
    .split(' ')
    .filter(Boolean)
    .map((name) => ({ name }));

it.each([
  ['find find refund', 'find refund', 0, 0.8],
  ['refund find', 'find refund', 0, 1],
  ['refund find', 'find refund', 1, 0.5],
  ['', 'find', 0, 0],
  ['', '', 0, 1],
])('tool_call_f1 of "%s" against "%s", ordered %i, is %d', async (made, expected, ordered, value) => {
  const fields = { tool_calls: calls(made), reference_tool_calls: calls(expected) };
  const score = await scoreOn({}, 'tool_call_f1', fields, { options: { 'tool_call_f1.ordered': ordered } });
  expect(score).toMatchObject({ value, pass: value === 1 });
});

describe('tool_arguments', () => {
  const against = (given, expected) =>
    scoreOn({}, 'tool_arguments', {
      tool_calls: [{ name: 'book', arguments: given }],
      reference_tool_calls: [{ name: 'book', arguments: expected }],
    });

  it.each([
    [5, '5.00', true],
    ['Paris ', 'paris', true],
    ['2026-03-15', '15 March 2026', true],
    [{ a: 1, b: [2] }, { b: [2], a: 1 }, true],
    ['007', 7, false],
    ['$5', '€5', false],
    ['2026-03-15', '2026-03-16', false],
    [[1, 2], [2, 1], false],
    [-5, '5', false],
  ])('compares %j with %j by value', async (given, expected, pass) => {
    expect((await against({ x: given }, { x: expected })).pass).toBe(pass);
  });

  it('pairs several calls to one tool by their arguments', async () => {
    const [a, b] = ['Oslo', 'Rome'].map((city) => ({ name: 'weather', arguments: { city } }));
    expect((await scoreOn({}, 'tool_arguments', { tool_calls: [a, b], reference_tool_calls: [b, a] })).value).toBe(1);
  });

  it('with nothing expected, names where each value comes from', async () => {
    const tool_calls = [
      { name: 'find', arguments: { order: 'K4410', limit: 5, unit: 'metric' }, result: '{"paid": 38.5}' },
      { name: 'refund', arguments: { amount: 38.5, day: '2026-03-15', card: '9001' }, result: 'Refunded to 9001' },
    ];
    const { evidence } = await scoreOn({}, 'tool_arguments', { question: 'Refund K4410 by 15 March.', tool_calls });
    expect(evidence.map(({ call, sound, text }) => [call, sound, text.split(', ')[1]])).toEqual([
      [0, true, 'from the user.'],
      [1, true, 'from the result of find.'],
      [1, true, 'from the user.'],
      [1, false, 'which neither the user nor an earlier result gave.'],
    ]);
  });
});

it.each([
  ['{"error": "card expired"}', true],
  ['{"success": false}', true],
  ['{"status": 403}', true],
  ['TimeoutError: no reply', true],
  ['Payment declined by the bank', true],
  ['{"error": null, "status": "cancelled"}', false],
  ['{"ok": true, "notified": false}', false],
  ['Refunded 450 euros', false],
])('the result %s tells whether the call failed', (result, failed) => {
  expect(hasFailed({ name: 'refund', result })).toBe(failed);
});

it('a follow-up is read with what it leans on, and a whole question alone', () => {
  const history = [user('What does standard shipping cost for parcels?'), assistant('$5.')];
  expect(askedInFull(sample({ history, question: 'And abroad?' }))).toBe(
    'What does standard shipping cost for parcels? And abroad?',
  );
  const question = 'Which credit cards does the Dublin shop accept?';
  expect(askedInFull(sample({ history, question }))).toBe(question);
});

describe('counting by conversation', () => {
  it('gives the interval that resampling whole conversations gives', () => {
    const random = randomFrom(3);
    const groups = range(60)
      .map(() => 0.2 + 0.5 * random())
      .map((level) => range(1 + Math.floor(9 * random())).map(() => level + 0.1 * random()));
    const means = range(2000)
      .map(() => mean(groups.flatMap(() => groups[Math.floor(random() * 60)])))
      .sort();
    const [low, high] = meanInterval(
      groups.flat(),
      0,
      1,
      groups.flatMap((group, index) => group.map(() => String(index))),
    );
    expect((high - low) / (means[1950] - means[50])).toBeCloseTo(1, 0.7);
    expect(meanInterval(groups.flat(), 0, 1)[0]).toBeGreaterThan(low + 0.015);
  });

  it('gives one conversation no interval', () => {
    expect(meanInterval([0.2, 0.9], 0, 1, ['a', 'a'])).toBeUndefined();
  });

  it('takes each one’s worst turn, and finds the first that went wrong', () => {
    const rows = [0.9, 0.4, 0.1, 0.8].map((value) => ({ grounded: scored(value) }));
    const turns = ['a', 'a', 'a', 'b'].map((conversation) => ({ conversation }));
    expect(summariseConversations(rows, setupOf({ metrics: ['grounded'] }), turns)).toMatchObject([
      { scored: 2, flagged: 1, mean: 0.45 },
    ]);
    expect(decisiveTurn([0, 1, 2], verdictsOf(rows, setupOf({ metrics: ['grounded'] })))).toBe(1);
  });
});

it.each([
  ['renew_plan', '{"status": "active", "cancelled": false}', false],
  ['cancel_plan', '{"status": "active", "cancelled": false}', true],
  ['get_order', '{"shipped": false}', false],
  ['book_table', '{"confirmed": false}', true],
])('%s with the result %s has failed: %s', (name, result, failed) => {
  expect(hasFailed({ name, result })).toBe(failed);
});
