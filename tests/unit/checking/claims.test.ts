// Claims and sources from structure. The roles are given here; the trained sorters have tests of their own.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answerSupported } from '../../../src/checking/all-supported';
import { SourceIndex } from '../../../src/checking/source-index';
import { statements } from '../../../src/checking/statements';
import { suspectWords } from '../../../src/metrics/shared/faulty-words';
import { withoutReasoning } from '../../../src/text/structure/reasoning';
import { wordSorter } from '../../../src/text/classifiers/word-sorter';
import { claimsOf } from '../../../training/claims';
import { slice } from '../../support/scoring';

const texts = (answer, question?) => claimsOf(answer, question).map(({ text }) => text);
const read = (source) => new SourceIndex([source]).sentences.map(({ text }) => text);

describe('an answer’s claims', () => {
  it.each([
    ['These are safe:\n- Warfarin\n- **Aspirin**', ['These are safe: Warfarin', 'These are safe: Aspirin']],
    ['## Fees\nThese apply:\n\n1. Adults pay $9.', ['Fees: These apply: Adults pay $9.']],
    ['**Papers you need**\n- Passport', ['Papers you need: Passport']],
    ['Plans:\n- Basic:\n  - 5 GB\n- Pro is new.', ['Plans: Basic: 5 GB', 'Plans: Pro is new.']],
    ['Take:\n- a coat\nLeave:\n- the dog', ['Take: a coat', 'Leave: the dog']],
    ['Bring:\n• a coat\n• a hat', ['Bring: a coat', 'Bring: a hat']],
    ['| Plan | Price | Seats |\n|---|---|---|\n| Basic | $5 | 2 |', ['Basic, Price: $5', 'Basic, Seats: 2']],
    ['| A | B |\n|---|---|\n| x | 1 |\nPrices may rise.', ['x, B: 1', 'Prices may rise.']],
    ['**Yes.** See [the guide](https://x.test/a.b) [1].', ['Yes.', 'See the guide.']],
    ['It is 5 \\* 3 &amp; <b>bold</b>.', ['It is 5 * 3 & bold.']],
    ['<ul><li>Tea is $2</li><li>Cake is $4<br>Soup is $5</li></ul>', ['Tea is $2', 'Cake is $4', 'Soup is $5']],
    ['> [!NOTE]\n> Sale items can be\n> returned within\n> 30 days.', ['Sale items can be returned within 30 days.']],
    ['Price: ~~$15~~ $10', ['Price: $10']],
    ['$$\n10 \\times 12 = 120\n$$', ['10 × 12 = 120']],
    ['Tickets last a year.\n\n[1]: https://example.org/fares', ['Tickets last a year.']],
    ['42.', ['42.']],
    ['1990. It was late.', ['1990.', 'It was late.']],
    ['## Dogs are banned', ['Dogs are banned']],
  ])('in %j are %j', (answer, claims) => {
    expect(texts(answer)).toEqual(claims);
  });

  it('puts a bare answer after its question, and leaves a short sentence as it is', () => {
    expect(texts('Yes.', 'Can I get my money back?')).toEqual(['Can I get my money back? — Yes.']);
    expect(texts('The shop opens at ten.', 'When does it open?')).toEqual(['The shop opens at ten.']);
  });

  it('checks a heading by itself when nothing under it is a claim', () => {
    const answer = '## Refunds take 90 days\nAsk away!';
    const marked = [{ start: answer.indexOf('Ask'), end: answer.length, role: 'no_fact' }];
    expect(claimsOf(answer, undefined, marked)).toMatchObject([{ text: 'Refunds take 90 days' }]);
  });

  it.each(['> '.repeat(5000), '{"a":'.repeat(5000)])('are found behind endless nesting', (nesting) => {
    expect(texts(`${nesting} It rains.`).at(-1)).toContain('It rains.');
  });

  it('lie in order inside any text', () => {
    const marks = [
      '\n',
      '\n\n',
      '\n- ',
      '\n  1. ',
      '**',
      '`',
      '\n## ',
      ':\n',
      '| a | b |\n|-|-|\n',
      '. The ',
      '{"a":"b"}',
      '> ',
      '\\',
    ];
    const markdown = fc.array(fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom(...marks)));
    fc.assert(
      fc.property(markdown, (parts) => {
        const text = parts.join('');
        const claims = claimsOf(text, 'Is it?');
        expect(claims.filter(({ start, end }) => !(0 <= start && start < end && end <= text.length))).toEqual([]);
        expect(claims.map(({ start }) => start)).toEqual(claims.map(({ start }) => start).sort((a, b) => a - b));
      }),
    );
  });
});

describe('a source', () => {
  it.each([
    ['Avoid these:\n- Warfarin', ['Avoid these: Warfarin']],
    ['| Plan | Price |\n|---|---|\n| Basic | $5 |', ['Plan: Basic; Price: $5']],
    ['{"order_id": 7, "paid": false, "total": 480.00}', ['order id: 7; paid: no; total: 480.00']],
    [
      '{"lines": [{"user": "Al", "data": {"used": 3}}, {"user": "Bo"}]}',
      ['lines: user: Al', 'lines, user: Al, data: used: 3', 'lines: user: Bo'],
    ],
    ['Result:\n```json\n{"status": "shipped"}\n```', ['Result: status: shipped']],
    ['[1] Not JSON at all.', ['Not JSON at all.']],
  ])('%j reads as %j', (source, sentences) => {
    expect(read(source)).toEqual(sentences);
  });

  it('points into a long string of a record, past its escapes', () => {
    const source = JSON.stringify({
      note: `He said "no".\n${'Nothing else happened at all. '.repeat(5)}The key is lost.`,
    });
    const [span] = new SourceIndex([source]).spansFor('key lost');
    expect(slice(source, span)).toBe('The key is lost.');
  });
});

it.each([
  '<think>Maybe 18.</think>\n\n',
  'The user wants the depth. Maybe 18.\n</think>\n\n',
  'Thinking: The user wants the depth.\n\n',
  '<reasoning>a</reasoning><reflection>b</reflection>',
  '**Reasoning:** First this.\n\nThen that.\n\n**Final answer:** ',
  '',
])('the reasoning %j is blanked in place', (reasoning) => {
  const answer = 'It is 41 m deep.\n\nThinking: that is a lot.';
  expect(withoutReasoning(reasoning + answer)).toBe(' '.repeat(reasoning.length) + answer);
});

it.each(['It ends with the `</think>` tag.', 'It costs $5 and writes </think> when done.'])(
  '%j holds no reasoning',
  (answer) => {
    expect(withoutReasoning(answer)).toBe(answer);
  },
);

it('finds suspect words behind markup, and in a lead-in', () => {
  const answer = 'These are safe:\n- Up to **£50** a day';
  const [claim] = claimsOf(answer);
  const suspects = ['safe', '50'].map((word) => ({
    start: claim.text.indexOf(word),
    end: claim.text.indexOf(word) + 2,
  }));
  expect(suspectWords(claim, answer, suspects).map((span) => slice(answer, span))).toEqual(['safe', '£50']);
});

it('an answer is under one half exactly when one of its claims is', () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1 }), (given) => {
      const chances = given.map((chance) => Number(chance.toFixed(4)));
      expect(answerSupported(chances) < 0.5).toBe(chances.some((chance) => chance < 0.5));
    }),
  );
});

describe('with no checker, the words alone', () => {
  it('tell manners from a claim', async () => {
    const answer = 'Thanks so much for writing in! Tickets last a year. Let me know if you have more questions.';
    const { claims, factless } = await statements(answer, undefined, wordSorter);
    expect([claims.map(({ text }) => text), factless.length]).toEqual([['Tickets last a year.'], 2]);
  });

  it.each([
    ['No idea, sorry.', true],
    ['The passages do not mention a fax number.', true],
    ['We cannot provide refunds after 30 days.', false],
    ['Dogs cannot board.', false],
  ])('tell whether %j declines', async (answer, declined) => {
    expect((await statements(answer, undefined, wordSorter)).declined).toBe(declined);
  });
});
