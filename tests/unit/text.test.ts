import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasWrongSum } from '../../src/text/arithmetic';
import { entities } from '../../src/text/entities';
import { isNotEnglish } from '../../src/text/language';
import { sentences } from '../../src/text/sentences';
import { statements } from '../../src/text/statements';
import { estimateTokens, pieces } from '../../src/text/windows';
import { words } from '../../src/text/words';
import { slice } from '../support/scoring';

const prose = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('Dr. ', '.[1] ', '\n', '\n- ', '。', ' The ', '| a | b |\n', 'ﬁne-\n'),
    ),
  )
  .map((parts) => parts.join(''));
const claimsOf = (text, question?) => statements(text, question).claims.map((claim) => claim.text);

describe('sentences', () => {
  it.each([
    ['Returns close after 30 days'],
    ['保修期为两年。', '电池除外。'],
    ['Dr. Rao advises rest.[1] ', 'Avoid food.'],
    ['It costs $3.50 in the U.S. market. ', 'See Fig. 2 for more.'],
    ['The line was wrapped in the\nmiddle of it. ', 'This one was not.'],
    ['보증은 2년입니다. ', '배터리는 제외됩니다.'],
  ])('splits %j', (...parts) => {
    const text = parts.join('');
    expect(sentences(text).map((span) => slice(text, span))).toEqual(parts.map((part) => part.trim()));
  });

  it('gives ordered spans inside any text', () => {
    fc.assert(
      fc.property(prose, (text) => {
        for (const spans of [sentences(text), words(text), statements(text, 'Is it?').claims]) {
          const edges = [0, ...spans.flatMap(({ start, end }) => [start, end]), text.length];
          expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        }
      }),
    );
  });

  it('cuts long text into windows that lose nothing', () => {
    fc.assert(
      fc.property(prose, fc.integer({ min: 8, max: 40 }), (text, limit) => {
        const parts = pieces(text, { start: 0, end: text.length }, limit).map((span) => slice(text, span));
        expect(parts.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
        expect(Math.max(0, ...parts.map(estimateTokens))).toBeLessThanOrEqual(limit);
      }),
    );
  });
});

describe('claims', () => {
  it('leaves out headings, lead-ins and pleasantries', () => {
    expect(claimsOf('Sure!\n\n## Fees\nThese apply:\n- **Adults** pay $9 at the door.\n\nI hope this helps!')).toEqual([
      'Adults pay $9 at the door.',
    ]);
  });

  const FACT = 'Tickets last a year.';

  it.each([
    `Thanks so much for getting in touch! ${FACT} Have a lovely weekend!`,
    `We’re sorry to hear about your trip. I totally understand your concern. ${FACT}`,
    `Dear Ms. Okafor,\n\n${FACT}\n\nKind regards,\nThe Ferry Team`,
    `Hi Sam, ${FACT} Please don't hesitate to contact us.`,
    `${FACT} This is not financial advice. Always consult a qualified professional.`,
    `<think>Perhaps a month. Let me look.</think>\n${FACT}`,
    `${FACT}\n\n**Sources:**\n\n1. Fares Guide, page 4\n2. https://example.org/fares`,
    `${FACT}\nSource: Fares Guide`,
    `${FACT} I hope this helps, but let me know if you need more. If you have questions, please contact our team.`,
    `Thank you for asking about the 401(k) plan, Sam. ${FACT}`,
    `## 12-Month Pass\n${FACT}`,
    `${FACT}\n\n[1]: https://example.org/fares`,
    `## What is covered\n**Top 5 tips**\n${FACT}`,
  ])('finds one fact in %j', (text) => {
    const { claims } = statements(text);
    expect(claims.map((claim) => slice(text, claim))).toEqual([FACT]);
  });

  it.each([
    '## Dogs are banned',
    '**14 days**',
    '**Yes, with a lead**',
    'Feel free to board without a ticket.',
    'Let me know if you want your $50 voucher.',
    'I am happy to confirm that your refund went through.',
    'Sorry for the delay, but the ferry has sunk.',
    'Thanks for asking — dogs travel free.',
    'If you need assistance boarding, ramps cost extra.',
    'We are happy to provide a full refund.',
    'Let us know before Friday or lose your seat.',
    'Feel free to contact us on 555-0199.',
    'Did you know that dogs travel free?',
    'Consult your doctor.',
  ])('checks %j, whatever its form', (opening) => {
    expect(claimsOf(`${opening}\n\n${FACT}`)).toHaveLength(2);
  });

  it('checks what stands among or after the sources, and a list that was asked for', () => {
    expect(claimsOf(`${FACT}\nSources:\n- Guide\n- Dogs are banned.\n\nBikes ride free.`)).toEqual([
      FACT,
      'Dogs are banned.',
      'Bikes ride free.',
    ]);
    expect(claimsOf('Eat fruit.\nSources:\n- Oranges', 'What are good sources of vitamin C?')).toHaveLength(2);
  });

  it.each([
    [`- ${FACT}\n  Source: fares.pdf\n- Bikes ride free.`, [FACT, 'Bikes ride free.']],
    [`${FACT}\nReference: ZX4471`, [FACT, 'Reference: ZX4471']],
    ['### Items that are not covered\n- Theft', ['Items that are not covered: Theft']],
    ['**Papers you will need**\n- Passport', ['Papers you will need: Passport']],
    [`${FACT}\nSources:\n- fares.pdf\n\n**Fee:**\n- $9`, [FACT, 'Fee: $9']],
    ['Hey Jude, a song, plays on deck.', ['Hey Jude, a song, plays on deck.']],
    ['I don’t know. I’d be glad to look into something else.', []],
    ['### After 30 days\n- Half price', ['After 30 days: Half price']],
    ['I don’t know. Feel free to try again later.', []],
    ['Refunds take 5 days.\nSource: faq.pdf', ['Refunds take 5 days.']],
  ])('keeps the sense of %j', (text, claims) => {
    expect(claimsOf(text, 'How long do refunds take?')).toEqual(claims);
  });

  it('reads a table’s rows under their headings', () => {
    expect(claimsOf('| Plan | Price |\n|---|---|\n| Basic | $5 |')).toEqual(['Basic: Price is $5.']);
  });

  it('spells out a bare answer from its question', () => {
    expect(claimsOf('Austen', 'Who wrote Emma?')).toEqual(['Austen wrote Emma.']);
    expect(statements('No.', 'Is the pool heated?').claims).toMatchObject([
      { text: 'The pool is heated.', denied: true },
    ]);
  });

  it.each(['No idea, sorry.', 'The passages do not mention a fax number.', 'None', '我不知道。', '잘 모르겠습니다.'])(
    'takes %j as declining',
    (text) => {
      expect(statements(text).declined).toBe(true);
    },
  );

  it.each([
    'About 3 km, depending on the route.',
    'Dogs cannot board.',
    'I could not find the price, but it opens at nine.',
  ])('takes %j as an answer', (text) => {
    expect(statements(text).declined).toBe(false);
  });

  it('takes "None." as declining only where an explanation was asked for', () => {
    const questions = [
      'How does the lock work?',
      'Describe the lock.',
      'How many locks are there?',
      'Which fees apply?',
    ];
    expect(questions.map((question) => statements('None.', question).declined)).toEqual([true, true, false, false]);
  });
});

it('gives forms of one word the same key', () => {
  const keys = (text) => words(text).map(({ key }) => key);
  expect(keys('Refunds two Jan 1,000 ﬁne-\ntuning 5mg')).toEqual(
    keys('refunded 2 January 1000 fine-tuning 5 milligrams'),
  );
});

it('finds names and numbers', () => {
  const text = 'The bridge in New Holt opened in 1932 [1].';
  expect(entities(text).map((span) => slice(text, span))).toEqual(['New Holt', '1932']);
  const parts = 'Use the XR-20B or the 175B pump for 5-10 days.';
  expect(entities(parts).map((span) => slice(parts, span))).toEqual(['XR-20B', '175B', '5', '10']);
});

it('checks sums that are spelled out', () => {
  expect(['20% of 50 is 15', '20% of 50 is 10', '10 / 3 = 3.33'].map(hasWrongSum)).toEqual([true, false, false]);
});

it('tells other languages from English', () => {
  expect(['保修期为两年。', 'The café is open.'].map(isNotEnglish)).toEqual([true, false]);
});
