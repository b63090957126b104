import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { teamAgreement } from '../../../src/analysis/team';
import { range } from '../../../src/core/lists';
import { isDisputed, labelOf, mergedReviews } from '../../../src/core/review';
import { sharedOut } from '../../../src/export/handouts';
import { person, reviewOf } from '../../support/reviews';
import { scored } from '../../support/scoring';

describe('several reviewers', () => {
  it('keep their own verdicts, and a disagreement has no label until it is settled', () => {
    const changes = [
      { good: true, comment: 'Fine.' },
      { by: 'Lead', good: true },
      { by: 'Lead', comment: 'Hm.' },
    ];
    expect(reviewOf(changes)).toMatchObject({
      opinions: [
        { good: true, comment: 'Fine.' },
        { good: true, comment: 'Hm.' },
      ],
    });
    expect(labelOf(reviewOf(changes))).toBe(true);
    const split = [...changes, { by: 'Expert', good: false }];
    expect([isDisputed(reviewOf(split)), labelOf(reviewOf(split))]).toEqual([true, undefined]);
    expect(labelOf(reviewOf([...split, { settles: false }]))).toBe(false);
    expect(isDisputed(reviewOf([...split, { settles: false }, { by: 'Third', good: true }]))).toBe(true);
  });

  it('reopen a settlement by changing a verdict, with a name or without, or by taking it back', () => {
    const settled = [{ good: false }, { by: 'A', good: true }, { settles: false }];
    expect(labelOf(reviewOf([...settled, { good: true }]))).toBe(true);
    expect(isDisputed(reviewOf([...settled, { settles: undefined }]))).toBe(true);
  });

  it('are told apart where they have one name', () => {
    const opinions = ['1', '2'].map((id) => ({ reviewer: person('Sam', id), good: true }));
    expect(teamAgreement([{ row: 0, metric: 'grounded', opinions }], [], 'grounded')).toMatchObject([
      { between: ['Sam (1)', 'Sam (2)'] },
    ]);
  });

  it('merge to the same in any order, and with any repeats', () => {
    const change = fc.oneof(
      fc.record(
        {
          by: fc.constantFrom('A', 'B'),
          good: fc.constantFrom(true, false, undefined),
          comment: fc.constantFrom('', 'x', 'y'),
          claims: fc.dictionary(fc.constantFrom('0', '1'), fc.boolean(), { noNullPrototype: true }),
        },
        { requiredKeys: ['by'] },
      ),
      fc.record({ settles: fc.boolean() }),
    );
    fc.assert(
      fc.property(
        fc.array(fc.array(change, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 4 }),
        (files) => {
          const copies = files.map((changes) => reviewOf(changes));
          const merged = (some) => some.reduce(mergedReviews);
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
          { by: 'A', good: a },
          { by: 'B', good: b },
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
