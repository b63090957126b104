import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { figuresOf } from '../../../src/values/figures';
import { sameValue, valuesIn } from '../../../src/values/read';

const seeded = { seed: 7, numRuns: 150 };
const textsIn = (text: string) => valuesIn(text).map((value) => value.text);
const figures = (claim: string, near: string, question = '', earlier = '') =>
  figuresOf(claim, { near, all: [near], question, earlier });
const last = (...given: Parameters<typeof figures>) => figures(...given).at(-1);

function same(a: string, b: string): boolean {
  expect([textsIn(a), textsIn(b)]).toEqual([[a], [b]]);
  return sameValue(valuesIn(a)[0], valuesIn(b)[0]);
}

const numeric = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'grapheme', maxLength: 3 }),
      fc.nat(3000).map(String),
      fc.constantFrom(...' |.|,|-|:|/|$|%| days| March |pm|万|half |two | × | = |İ'.split('|')),
    ),
    { maxLength: 30 },
  )
  .map((parts) => parts.join(''));

describe('values', () => {
  it.each([
    ['4,500', '4500'],
    ['4.500', '4 500'],
    ['3.4%', '3.40%'],
    ['$24k', '24,000 USD'],
    ['1,2 Mio.', '1200000'],
    ['€2 million', 'EUR 2,000,000'],
    ['3万5000円', '¥35,000'],
    ['１２', '١٢'],
    ['two hundred and six', '206'],
    ['half a dozen', '6'],
    ['half', '50%'],
    ['a fortnight', '14 days'],
    ['20p', '£0.20'],
    ['480.00', '£480'],
    ['90 minutes', '1.5 hours'],
    ['18 months', 'a year and a half'],
    ['1 hour 30 minutes', '90 Minuten'],
    ['2 kg', '2000 grammes'],
    ['100°C', '212°F'],
    ['−5', '-5'],
    ['2026-03-03', '3 March 2026'],
    ['March 3rd', '2026年3月3日'],
    ['03/04/2026', '4 marzo'],
    ['03/04/2026', '3 апреля'],
    ['5 pm', '17:0'],
    ['17h00', '17 Uhr'],
    ['half past four', '16:30'],
    ['+44 20 7946 0111', '020 7946 0111'],
    ['ZX-204', 'zx204'],
  ])('%s is %s', (a, b) => expect(same(a, b)).toBe(true));

  it.each([
    ['$5', '€5'],
    ['5 days', '5 weeks'],
    ['5 am', '17:00'],
    ['3 March 2026', '3 March 2025'],
    ['-5°C', '5°C'],
    ['ZX-204', 'ZY-204'],
    ['3,000', '3'],
  ])('%s is not %s', (a, b) => expect(same(a, b)).toBe(false));

  it.each([
    ['3–5 days', '72 hours'],
    ['9–5 pm', '09:00'],
    ['3–5 March', 'March 3'],
    ['$2–3 million', '$2,000,000'],
    ['"width_cm": 40', '0.4 m'],
  ])('reads the start of %s as %s', (text, start) =>
    expect(sameValue(valuesIn(text)[0], valuesIn(start)[0])).toBe(true),
  );

  it('gives ordered spans of any text, each equal to itself', () => {
    fc.assert(
      fc.property(numeric, (text) => {
        let end = 0;
        for (const value of valuesIn(text)) {
          expect(value.start).toBeGreaterThanOrEqual(end);
          expect(value.text).toBe(text.slice(value.start, value.end));
          expect(sameValue(value, value)).toBe(true);
          end = value.end;
        }
      }),
      seeded,
    );
  });

  it('reads a number however a locale groups it', () => {
    const locales = fc.constantFrom('en', 'de', 'fr', 'en-IN', 'ar-EG');
    fc.assert(
      fc.property(fc.nat(1e9), locales, (n, locale) => same(n.toLocaleString(locale), String(n))),
      seeded,
    );
  });
});

describe('figures', () => {
  it.each([
    ['It costs $4500.', 'Price: $4,500', '', 'stated', undefined],
    ['It takes two weeks.', 'Allow 14 days.', '', 'converted', '14 days = two weeks'],
    ['About 1.2 million came.', '1,234,567 came.', '', 'converted', '1,234,567 ≈ 1.2 million'],
    ['Sales were $70 million.', 'Sales ($m) | 70', '', 'stated', undefined],
    ['It costs €5.', 'It costs $5.', '', 'other_unit', '$5'],
    ['It is $144 a year.', 'It is $12 a month.', '', 'derived', '$12 × 12 = $144'],
    ['It is $120 a year.', 'It is $12 a month.', '', 'missing', undefined],
    ['You owe £3.60.', 'Each is 20p a day.', '3 tools, 6 days', 'derived', '3 × 6 days × 20p = £3.60'],
    ['It is due 17 March.', 'Pay in 14 days.', 'Billed 3 March', 'derived', '3 March + 14 days = 17 March'],
    ['It lasts 3 hours.', 'From 2 pm to 17:00.', '', 'derived', '17:00 − 2 pm = 3 hours'],
    ['You pay $68.', 'It is $80, less 15%.', '', 'derived', '$80 − 15% = $68'],
    ['It is $35.', 'Tea is $5 and cake $7.', '', 'missing', undefined],
    ['So 3 × $12 = $38.', 'Each is $12, or $38.', '', 'wrong_sum', '3 × $12 = $36'],
    ['20% of 50 is 15.', '', '', 'wrong_sum', '20% × 50 = 10'],
  ])('%s given %s', (claim, near, question, standing, working) => {
    const figure = last(claim, near, question);
    expect([figure?.standing, figure?.working]).toEqual([standing, working]);
  });

  it('charges a rate beyond an allowance', () => {
    const tariff = 'Hire is $45 with 100 miles included, then $0.35 per mile.';
    expect(last('It comes to $66.70.', tariff, 'I will drive 162 miles')?.standing).toBe('derived');
  });

  it.each([
    [
      'It is £73.',
      'Croissants are £26 a case, bagels £15. Delivery is £6.',
      '2 croissants, bagels, delivery',
      '£15 + £6 + 2 × £26 = £73',
    ],
    [
      'You owe £60.',
      'Rent is £64. Seniors get 25% off. Water is £12.',
      'Rent and water for seniors?',
      '£64 − 25% + £12 = £60',
    ],
    [
      'It is $25.',
      'Price per minute: $0.01. You get 1,500 free minutes.',
      'Price of 4000 min?',
      '(4000 min − 1,500 free minutes) × $0.01 = $25',
    ],
    ['It is €64 for the round trip.', 'A bag is €32 each way.', '', '2 × €32 = €64'],
    ['It is £114.', 'A ticket is £38.', 'three tickets', '3 × £38 = £114'],
    ['It is four days over.', 'max trip days: 31', 'A five week trip?', '5 week − 31 days = 4 days'],
  ])('works out %s given %s', (claim, near, question, working) => {
    expect(last(claim, near, question)?.working?.split(' ').sort()).toEqual(working.split(' ').sort());
  });

  it.each([
    ['It is $13.', 'Entry is $40.', '2 children, the elder 11', 'missing'],
    ['It takes three days.', 'Claim within 45 days. We pay on the 15th.', '', 'missing'],
    ['Five weeks is too long.', '', 'A 5 week trip?', 'stated'],
  ])('shows no sum for %s', (claim, near, question, standing) => {
    const figure = last(claim, near, question);
    expect([figure?.standing, figure?.working]).toEqual([standing, undefined]);
  });

  it('finds the prices asked about at the end of a long list', () => {
    const others = Array.from({ length: 30 }, (_, n) => `Other: $${1000 + n * 100}.`).join(' ');
    expect(last('It is $59.', `${others} Lamp: $42. Shade: $17.`, 'A lamp and shade?')?.working).toBe(
      '$42 + $17 = $59',
    );
  });

  it('builds on earlier figures only if they hold', () => {
    const near = 'A seat is $17. Postage is $4.';
    expect(last('In all, $55.', near, '3 seats', 'Seats come to $51.')?.standing).toBe('derived');
    expect(last('In all, $97.', near, '3 seats', 'Seats come to $93.')?.standing).toBe('missing');
  });

  it('passes over words that only look like figures', () => {
    expect(figures('First, wait a second: the one in step 2 of passage 3 is open 24/7.', '')).toEqual([]);
  });

  it('misses nothing in a claim copied from its source', () => {
    fc.assert(
      fc.property(numeric, (text) => {
        expect(figures(text, text).map(({ standing }) => standing)).not.toContain('missing');
      }),
      seeded,
    );
  });

  it('gives every figure a standing in text dense with numbers', () => {
    const dense = (count: number, step: number) =>
      Array.from({ length: count }, (_, n) => `$${n * step + 0.5}`).join(', ');
    expect(figures(dense(100, 977.13), dense(5000, 3), dense(50, 7), dense(50, 11.07))).toHaveLength(100);
  });
});

it('restates a rate with both its periods, for the checker to read', () => {
  const near = 'Basic is $12 a month. Pro is $30 a month.';
  expect(figuresOf('It is $144 a year.', { near, all: [near] })).toMatchObject([
    { working: '$12 × 12 = $144', sameRate: '$12 a month = $144 a year' },
  ]);
});

const PLANS = 'The Basic plan costs $10 a month and includes 5 GB. The Pro plan costs $25 a month and includes 100 GB.';

it.each([
  ['Pro costs $35 a month.', PLANS, ['missing']],
  ['Pro includes 105 GB.', PLANS, ['missing']],
  ['Basic and Pro cost $35 a month together.', PLANS, ['derived']],
  ['Pro costs $15 more.', PLANS, ['derived']],
  ['Shipping takes 8 days.', 'Shipping takes 3 to 5 days.', ['missing']],
  ['It weighs 2,500 g.', 'It weighs 2.5 kg.', ['converted']],
  ['Basic is $10 × 12 = $120.', PLANS, ['stated', 'derived']],
])('weighs the figures of %j', (claim, near, standings) => {
  expect(figuresOf(claim, { near, all: [near] }).map(({ standing }) => standing)).toEqual(standings);
});

it.each([
  ['It costs 500 yuan.', 'It costs 500 yen.', 'other_unit'],
  ['It costs ¥500.', 'It costs 500 yen.', 'stated'],
  ['It costs 90 pesos.', 'It costs 90 US dollars.', 'other_unit'],
  ['It costs CAD 90.', 'It costs USD 90.', 'other_unit'],
  ['It costs 90 dollars.', 'It costs USD 90.', 'stated'],
  ['It takes 2 weeks.', 'It takes 14 business days.', 'missing'],
  ['It takes 14 calendar days.', 'It takes 14 working days.', 'other_unit'],
  ['It takes 2 weeks.', 'It takes 14 days.', 'converted'],
  ['Growth was 3.5%.', 'Growth was -3.5%.', 'missing'],
  ['Sales fell by 3.5%.', 'Growth was -3.5%.', 'converted'],
])('the figure in %j, beside %j, is %s', (claim, source, standing) => {
  expect(last(claim, source)?.standing).toBe(standing);
});
