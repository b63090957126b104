import { expect, it } from 'vitest';
import { range, share } from '../../../src/core/lists';
import { randomFrom } from '../../../src/evaluation/order';
import { CHANCE, chanceOfRise, rateOf, riseInterval } from '../../../src/stats/rates';
import { shiftsIn } from '../../../src/stats/shifts';

const rate = (hits, count) => rateOf(range(count).map((row) => row < hits));

it('gives Fisher’s chance for the lady tasting tea, and Newcombe’s own example', () => {
  expect(chanceOfRise(rate(1, 4), rate(3, 4))).toBeCloseTo(17 / 70, 8);
  expect(chanceOfRise(rate(0, 20), rate(3, 20))).toBeCloseTo(1140 / 9880, 6);
  expect(riseInterval(rate(48, 80), rate(56, 70)).map((end) => end.toFixed(4))).toEqual(['0.0524', '0.3339']);
});

it('seldom calls chance a rise, even where whole conversations go wrong together', () => {
  const random = randomFrom(1);
  const conversations = range(600).map((row) => `c${Math.floor(row / 10)}`);
  const day = () =>
    rateOf(
      range(60).flatMap(() => Array(10).fill(random() < 0.15)),
      conversations,
    );
  expect(share(range(300), () => chanceOfRise(day(), day()) < CHANCE)).toBeLessThan(0.04);
});

const series = (shares, random, rows = 400) => shares.map((one) => rateOf(range(rows).map(() => random() < one)));

it('takes no one good day after a rise for a fall', () => {
  const flagged = [3, 7, 8, 8, 6, 9, 8, 2, 2, 11, 8, 15, 13, 4];
  expect(shiftsIn(flagged.map((hits) => rate(hits, 57)))).not.toContain(13);
});

it('finds a step and a spike, and seldom a change in a level series', () => {
  const random = randomFrom(2);
  expect(shiftsIn(series([0.02, 0.1], random))).toEqual([1]);
  expect(
    shiftsIn(
      series(
        range(30).map((day) => (day < 20 ? 0.02 : 0.1)),
        random,
      ),
    ),
  ).toEqual([20]);
  expect(
    shiftsIn(
      series(
        range(30).map((day) => (day === 11 ? 0.2 : 0.04)),
        random,
      ),
    ),
  ).toEqual([11, 12]);
  expect(share(range(60), () => shiftsIn(series(Array(20).fill(0.05), random, 200)).length > 0)).toBeLessThan(0.06);
});
