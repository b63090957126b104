import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { entities } from '../../../src/text/wording/entities';
import { languageOf } from '../../../src/text/wording/language';
import { sentences } from '../../../src/text/structure/sentences';
import { estimateTokens, pieces } from '../../../src/text/token-budget';
import { words } from '../../../src/text/wording/words';
import { slice } from '../../support/scoring';

const prose = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('Dr. ', '.[1] ', '\n', '\n- ', '。', ' The ', '| a | b |\n', 'ﬁne-\n'),
    ),
  )
  .map((parts) => parts.join(''));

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
        for (const spans of [sentences(text), words(text)]) {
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

it.each([
  ['保修期为两年。', 'zh'],
  ['保証期間は二年です。', 'ja'],
  ['Sí, puede devolverlo en la tienda.', 'es'],
  ['Bạn có thể trả lại hàng trong 30 ngày.', 'vi'],
  ['Le magasin ouvre à dix heures.', 'fr'],
  ['Der Laden ist heute geschlossen.', 'de'],
  ['The café is open.', 'en'],
  ['X3 laptop specs:\n- Display: 14-inch OLED, touch enabled\n- Memory: 16 GB RAM\n- Colours: silver, black', 'en'],
  ['Ada Holt', 'en'],
  ['emergency kit, avatar season 3', 'en'],
  ['José Müller plays for São Paulo and Malmö.', 'en'],
])('the language of %j is %s', (text, language) => {
  expect(languageOf(text)).toBe(language);
});
