import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allSupported } from '../../../src/checking/all-supported';
import { fScore } from '../../../src/metrics/answers/f-score';
import { averagePrecision, normalisedGain, reciprocalRank } from '../../../src/metrics/retrieval/rank-arithmetic';

const chance = fc.double({ min: 0.001, max: 1, noNaN: true });

describe('F', () => {
  it.each([
    [1, 1, 1, 1, 0.5],
    [2, 1, 3, 1, 0.5],
    [2, 1, 3, 2, 0.43478],
    [2, 1, 3, 0.5, 0.58824],
    [0, 0, 2, 1, 0],
  ])('of TP %d, FP %d, FN %d at β %d is %d', (tp, fp, fn, beta, value) => {
    expect(fScore({ tp, fp, fn }, beta)).toBeCloseTo(value, 5);
  });

  it('stays in range, and never gains from an error', () => {
    fc.assert(
      fc.property(
        fc.nat(50),
        fc.nat(50),
        fc.nat(50),
        fc.double({ min: 0.1, max: 10, noNaN: true }),
        (tp, fp, fn, beta) => {
          const [value, worse] = [fScore({ tp, fp, fn }, beta), fScore({ tp, fp: fp + 1, fn }, beta)];
          expect(worse >= 0 && worse <= value && value <= 1).toBe(true);
        },
      ),
    );
  });
});

it('never lowers a rank score when a hit moves up', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean()), fc.array(fc.boolean()), fc.nat(3), (before, after, unfound) => {
      const [low, high] = [
        [...before, false, true, ...after],
        [...before, true, false, ...after],
      ];
      const gold = low.filter(Boolean).length + unfound;
      for (const measure of [averagePrecision, normalisedGain, reciprocalRank]) {
        expect(measure(low, gold)).toBeGreaterThan(0);
        expect(measure(high, gold)).toBeGreaterThanOrEqual(measure(low, gold));
        expect(measure(high, gold)).toBeLessThanOrEqual(1);
      }
    }),
  );
});

it('puts a whole answer between the product of its claims and the weakest, in any order', () => {
  fc.assert(
    fc.property(fc.array(chance, { minLength: 1 }), (chances) => {
      const value = allSupported(chances);
      expect(value).toBeLessThanOrEqual(Math.min(...chances) + 1e-9);
      expect(value).toBeGreaterThanOrEqual(chances.reduce((a, b) => a * b) - 1e-9);
      expect(allSupported(chances.toReversed())).toBeCloseTo(value, 9);
    }),
  );
});
