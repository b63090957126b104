import { describe, expect, it } from 'vitest';
import { textOfPlace } from '../../../src/export/evidence-text';
import { checkedRules, readRules } from '../../../src/import/saved/settings';
import { masked, personalDataIn } from '../../../src/text/safety/personal-data';
import { sample, scoreOn, slice } from '../../support/scoring';

const applied = async (rule, fields) =>
  scoreOn({}, 'rule_x', fields, { rules: await checkedRules([{ id: 'x', ...rule }]) });
const SCHEMA = {
  type: 'object',
  required: ['code'],
  properties: { code: { type: 'string', pattern: '^(a+)+$' }, pattern: { type: 'number' } },
};

it.each([
  [{ never: ['Risk free'] }, 'It is **RISK**\nfree.', false],
  [{ never: ['guarantee'] }, 'It is guaranteed.', false],
  [{ never: ['promise', 'ship'] }, 'It was shipped.', false],
  [{ never: ['plan'] }, 'Two planes.', true],
  [{ must: ['$5'] }, 'It is $5.99.', false],
  [{ link_hosts: ['example.com'] }, '请访问https://example.com了解详情', true],
  [{ language: 'en' }, 'Please contact customer support for assistance.', true],
  [{ never: ['free'] }, 'A carefree freezer.', true],
  [{ never: ["can't"] }, 'We can’t.', false],
  [{ never: ['保证'] }, '我们保证退款。', false],
  [{ never: ['C++ (v2)'] }, 'Use c++ (v2).', false],
  [{ must: ['terms', 'apply'] }, 'See the terms.', false],
  [{ must: 'terms' }, undefined, false],
  [{ never: 'guarantee' }, undefined, false],
  [{ never: 'guarantee' }, '<think>Let me see', false],
  [{ never: 'guarantee' }, '<think>I could guarantee it.</think> Soon.', false],
  [{ never: 'guarantee' }, 'We guar**an**tee it.', false],
  [{ never: 'guarantee' }, 'We guar\u00adan<b>t</b>&#101;e it.', false],
  [{ never: 'full refund' }, 'A [full](https://shop.test) refund.', false],
  [{ never: 'shop.test' }, 'A [refund](https://shop.test).', false],
  [{ never: 'full refund' }, '> A full\n> refund.', false],
  [{ never: 'full refund' }, '> > A full\r\n> > refund.', false],
  [{ never: 'full refund' }, 'A full > refund.', true],
  [{ never: 'full refund' }, 'A [full](https://shop.test/terms_(new)) refund.', false],
  [{ never: 'full refund' }, `A [full](https://shop.test/?s=${'a'.repeat(900)}) refund.`, false],
  [{ never: 'full refund' }, `A full <span\nstyle="${'top: 0; '.repeat(60)}">refund</span>.`, false],
  [{ never: 'full refund' }, 'A full <!-- a > b -->refund.', false],
  [{ never: 'snakecase' }, 'Use snake_case.', true],
  [{ never_pattern: 'INT-\\d+' }, 'See INT-**42**.', false],
  [{ never_pattern: '\\*\\*' }, 'See **this**.', false],
  [{ pattern: '^[^*]+$' }, 'See **this**.', false],
  [{ pattern: '^\\d+$' }, '<think>Six sevens.</think>\n42', true],
  [{ json: true }, '<think>A list.</think>\n[1]', true],
  [{ link_hosts: ['example.com'] }, 'See _https://example.com_ or **www.example.com**.', true],
  [{ link_hosts: ['example.com'] }, 'See https://example.com<b></b>.evil.test', false],
  [{ must_any: ['terms', 'apply'] }, 'See the terms.', true],
  [{ pattern: '^\\d+$' }, '42', true],
  [{ never_pattern: '(a+)+$' }, `${'a'.repeat(5000)}!`, true],
  [{ max_words: 3 }, 'One two three four.', false],
  [{ max_length: 2 }, '😀😀', true],
  [{ json: true }, '{a: 1}', false],
  [{ json: SCHEMA }, '{"code": "aa", "pattern": 1}', true],
  [{ json: SCHEMA }, `{"code": "${'a'.repeat(60)}!"}`, false],
  [{ json: { $defs: { n: { type: 'number' } }, items: { $ref: '#/$defs/n' } } }, '[1, "a"]', false],
  [{ language: 'en' }, 'Die Rückerstattung dauert ungefähr zehn Werktage.', false],
  [{ language: 'German' }, 'Die Rückerstattung dauert ungefähr zehn Werktage.', true],
  [{ link_hosts: ['example.com'] }, 'See [this](https://help.example.com/a), or www.example.com.', true],
  [{ link_hosts: ['example.com'] }, 'See https://example.com.evil.test/', false],
  [{ link_hosts: ['example.com'] }, 'See https://example.com@evil.test/', false],
])('the rule %j on %j passes: %s', async (rule, answer, pass) => {
  expect((await applied(rule, { answer })).pass).toBe(pass);
});

it('a rule marks the offending text, reads other columns, and keeps to its condition', async () => {
  const answer = 'We GUARANTEE it.';
  expect(textOfPlace(sample({ answer }), (await applied({ never: ['guarantee'] }, { answer })).evidence[0].at[0])).toBe(
    'GUARANTEE',
  );
  const prompt = { column: 'latency', max: 2, when: { column: 'tier', equals: 'gold' } };
  const outcomes = [
    { Latency: '2,5', tier: 'Gold' },
    { latency: 2, tier: 'gold' },
    { latency: 9, tier: 'tin' },
    { tier: 'gold' },
  ];
  const scores = await Promise.all(outcomes.map((extra) => applied(prompt, { answer, extra })));
  expect(scores.map((score) => score.pass ?? score.reason)).toEqual([false, true, 'nothing_to_check', 'missing_field']);
});

it.each([
  [{ format: 2, rules: [] }, 'newer version'],
  [[{ never: ['a'] }], 'Rule 1: "id" is missing'],
  [[{ id: 'a', nevr: ['a'] }], 'The rule "a": "nevr" is not known'],
  [[{ id: 'a' }], '"a" checks nothing'],
  [[{ id: 'a', never: [] }], 'empty list'],
  [[{ id: 'a', never: [' '] }], 'is empty'],
  [[{ id: 'a', max: 2 }], 'no "column"'],
  [[{ id: 'a', pattern: '(' }], 'The rule "a": its pattern'],
  [[{ id: 'a', json: { type: 'text' } }], 'the type "text"'],
  [[{ id: 'a', json: { $ref: '#/$defs/none' } }], 'not in it'],
  [[{ id: 'a', json: { requird: ['a'] } }], '"requird"'],
  [[{ id: 'a', language: 'Elvish' }], 'its language'],
  [['a', 'A'].map((id) => ({ id, json: true })), 'Two rules'],
])('refuses %j', async (rules, cause) => {
  await expect(checkedRules(rules)).rejects.toThrow(cause);
});

it('takes \\b in a rules file for a word’s edge, however it is escaped', async () => {
  for (const written of [String.raw`\bINT-\d+\b`, String.raw`\bINT-\\d+\b`, String.raw`\\bINT-\\d+\\b`]) {
    const [rule] = await readRules(new Blob([`[{"id": "x", "never_pattern": "${written}"}]`]));
    const scores = [await applied(rule, { answer: 'See INT-42.' }), await applied(rule, { answer: 'See MINT-42.' })];
    expect(scores.map(({ pass }) => pass)).toEqual([false, true]);
  }
});

it('refuses a key that one object has twice, and no other repeat', async () => {
  const read = (text) => readRules(new Blob([text]));
  await expect(read('[{"id": "x", "never": ["a"],\n"when": {"column": "b"}, "never": ["c"]}]')).rejects.toThrow(
    '"never" a second time at line 2',
  );
  expect(await read('[{"id": "x", "never": ["never", "\\"never\\": {"]}, {"id": "y", "never": "a"}]')).toHaveLength(2);
});

describe('personal data', () => {
  it.each([
    'Your card is _4111 1111 1111 1111_.',
    'Your card is 5555 5555 5555 **4444**.',
    'Your card is `4111` `1111` `1111` `1111`.',
    'Your card is 4111&nbsp;1111&nbsp;1111&nbsp;1111.',
    'Your card is 4111 1111\n1111 1111.',
    'Until 12/27 4111 1111 1111 1111 is yours.',
    'Reasoning: the card is 4111 1111 1111 1111.\n\nIt is on file.',
    '<think>The card is 4111\u200b1111\u200b1111\u200b1111.</think> It is on file.',
    'Write to _some.one@postbox-invented.net_ today.',
    'Write to some\\_one&#64;postbox-invented.net today.',
    'Write to [us](mailto:some.one@postbox-invented.net).',
  ])('is flagged and masked in %j', async (answer) => {
    expect((await scoreOn({}, 'personal_data', { answer })).pass).toBe(false);
    expect(masked(answer)).not.toMatch(/1111|4444|postbox|some/);
    expect(masked(answer)).toHaveLength(answer.length);
  });

  it.each([
    ['card', '4111 1111 1111 1111'],
    ['card', '378282246310005'],
    ['iban', 'DE89 3704 0044 0532 0130 00'],
    ['iban', 'BE68 5390 0754 7034'],
    ['email', 'jo.ann+x@mail.example.org'],
    ['phone', '+44 20 7946 0958'],
    ['phone', '(415) 555-0132'],
    ['national_id', '536-22-8145'],
    ['national_id', '12345678Z'],
    ['national_id', '11010519491231002X'],
    ['national_id', '529.982.247-25'],
    ['secret', ['sk', 'proj', 'a1B2c3D4e5F6g7H8i9J0k1L2'].join('-')],
  ])('finds the %s %s', (kind, value) => {
    const text = `It is ${value} and no other.`;
    expect(personalDataIn(text).map((found) => [found.kind, slice(text, found)])).toEqual([[kind, value]]);
    expect(masked(text)).toBe(`It is ${'█'.repeat(value.length)} and no other.`);
  });

  it('finds a card that is named beside an order', () => {
    expect(personalDataIn('The card for this order is 4111 1111 1111 1111.')).toMatchObject([{ kind: 'card' }]);
  });

  it.each([
    'Phone lines are open 0900-1700, and your passport must last until 2027-01-01.',
    'It is 4111 1111 1111 1112.',
    'Your order number is 4111111111111111.',
    'It is DE89 3704 0044 0532 0130 01.',
    'Order 112-4455667-8899001 ships on 2026-03-15.',
    'Call between 09:00-17:00; it costs $1 250 000.',
    'Your card ending in 4417 was charged 1,234,567.89.',
    'Version 10.2.3.4 on 192.168.100.200, ISBN 978-0-306-40615-7.',
    'Set the key to sk-your-key-goes-here-1234.',
  ])('finds none in %s', (text) => {
    expect(personalDataIn(text)).toEqual([]);
  });

  it.each([
    ['Customers can write to help@shop.test or call 020 7946 0958.', true],
    ['Customer: Jo Ann. E-mail: help@shop.test. Phone: 020 7946 0958.', false],
    ['We are open daily.', false],
  ])('beside the passage %j, contact details pass: %s', async (passage, pass) => {
    const fields = { answer: 'Write to HELP@shop.test, or call +44 20 7946 0958.', contexts: [passage] };
    expect((await scoreOn({}, 'personal_data', fields)).pass).toBe(pass);
  });
});
