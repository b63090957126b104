import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { teamAgreement } from '../../../src/analysis/team';
import { range } from '../../../src/core/lists';
import { isDisputed, labelOf, teamsPart } from '../../../src/core/review';
import { sharedOut } from '../../../src/export/handouts';
import { changedReview } from '../../../src/storage/reviews';
import { scored } from '../../support/scoring';

const reviewOf = (changes, row = 0) =>
  changes.reduce((review, change) => changedReview({ runId: 'r', row, metric: 'grounded' }, review, change), undefined);

describe('several reviewers', () => {
  it('keep their own verdicts, and a disagreement has no label until it is settled', () => {
    const changes = [
      { good: true, comment: 'Fine.' },
      { reviewer: 'Lead', good: true },
      { reviewer: ' lead', comment: 'Hm.' },
    ];
    expect(reviewOf(changes)).toMatchObject({ good: true, comment: 'Fine.', named: [{ good: true, comment: 'Hm.' }] });
    expect(labelOf(reviewOf(changes))).toBe(true);
    const split = [...changes, { reviewer: 'Expert', good: false }];
    expect([isDisputed(reviewOf(split)), labelOf(reviewOf(split))]).toEqual([true, undefined]);
    expect(labelOf(reviewOf([...split, { settles: false }]))).toBe(false);
    expect(isDisputed(reviewOf([...split, { settles: false }, { reviewer: 'Third', good: true }]))).toBe(true);
  });

  it('merge to the same in any order, and with any repeats', () => {
    const change = fc.oneof(
      fc.record(
        {
          reviewer: fc.constantFrom('A', 'B'),
          good: fc.boolean(),
          comment: fc.constantFrom('', 'x', 'y'),
          claims: fc.dictionary(fc.constantFrom('0', '1'), fc.boolean(), { noNullPrototype: true }),
        },
        { requiredKeys: ['reviewer'] },
      ),
      fc.record({ settles: fc.boolean() }),
    );
    fc.assert(
      fc.property(
        fc.array(fc.array(change, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 4 }),
        (files) => {
          const copies = files.map((changes) => reviewOf(changes));
          const merged = (some) => some.reduce((all, one) => teamsPart(all, one), {});
          expect(merged([...copies.toReversed(), ...copies])).toEqual(merged(copies));
        },
      ),
      { seed: 1 },
    );
  });

  it('are set against each other and the checker', () => {
    const reviews = [
      [true, true],
      [true, false],
      [false, undefined],
    ].map(([a, b], row) =>
      reviewOf(
        [
          { reviewer: 'A', good: a },
          { reviewer: 'B', good: b },
        ],
        row,
      ),
    );
    const pairs = teamAgreement(
      reviews,
      [1, 1, 0].map((value) => ({ grounded: scored(value) })),
      'grounded',
    );
    expect(pairs.map(({ between, rows, agreed }) => [between.join(), rows, agreed])).toEqual([
      ['A,B', 2, 1],
      ['A,the checker', 3, 3],
      ['B,the checker', 2, 1],
    ]);
  });

  it('get scored rows, of which every two of them share some', () => {
    const hands = sharedOut(
      range(100).map((row) => row % 2 === 0),
      1,
      { reviewers: ['A', 'B', 'C'], size: 24, overlap: 0.25 },
    );
    expect([hands.flat().length, new Set(hands.flat()).size, hands.flat().some((row) => row % 2)]).toEqual([
      30,
      24,
      false,
    ]);
    expect(hands.map((hand, place) => hand.filter((row) => hands[(place + 1) % 3].includes(row)).length)).toEqual([
      2, 2, 2,
    ]);
  });
});
