import { describe, expect, it } from 'vitest';
import { mean, range, share } from '../../../src/core/lists';
import { randomFrom } from '../../../src/evaluation/order';
import { auroc, calibrationError, confusion, kappa, pearson, ranks, spearman } from '../../../src/stats/agreement';
import { correctedRate } from '../../../src/stats/corrected-rate';
import { meanInterval, tCritical, tInterval, wilson } from '../../../src/stats/intervals';
import { pairedDifference } from '../../../src/stats/paired';

const a = [0.2, 0.9, 0.4, 0.75, 0.6, 0.6, 1, 0.35];
const b = [0.3, 0.95, 0.7, 0.7, 0.8, 0.65, 1, 0.6];

// From SciPy 1.17, and κ from scikit-learn.
it.each([
  ['t.ppf', [1, 4, 5, 12, 200].map(tCritical), [12.706205, 2.776445, 2.570582, 2.178813, 1.971896], 1e-3],
  ['ttest_1samp', tInterval(a), [0.368876, 0.831124]],
  [
    'ttest_rel',
    pairedDifference(
      b.map((value, index) => value - a[index]),
      1,
    ).interval,
    [0.008296, 0.216704],
  ],
  ['Wilson', [...wilson(3, 40), ...wilson(0, 10)], [0.025836, 0.198642, 0, 0.277533]],
  ['pearsonr and spearmanr', [pearson(a, b), spearman(a, b)], [0.899282, 0.891566]],
  ['rankdata', ranks(a), [1, 7, 3, 6, 4.5, 4.5, 8, 2]],
  ['mannwhitneyu', [auroc(a.map((value, index) => ({ value, good: index % 2 === 1 })))], [0.59375]],
  ['cohen_kappa_score', [kappa({ bothPass: 20, bothFail: 8, falseAlarms: 5, misses: 2 })], [0.550459]],
])('agrees with %s', (_, ours, theirs, tolerance = 2e-5) => {
  expect(Math.max(...theirs.map((value, index) => Math.abs(value - ours[index])))).toBeLessThan(tolerance);
});

it('weighs good and bad rows equally in the calibration error', () => {
  expect(calibrationError([true, true, true, false].map((good) => ({ value: 0.75, good })))).toBeCloseTo(0.25);
});

it('gives no figure where there is nothing to go by', () => {
  const lone = { bothPass: 1, bothFail: 0, falseAlarms: 0, misses: 0 };
  expect([meanInterval([1], 0, 1), kappa(lone), correctedRate(0, 9, lone), pairedDifference([1], 1).interval]).toEqual(
    Array(4).fill(undefined),
  );
});

it('a corrected rate needs ten reviews, and is never below what they confirm', () => {
  const sample = (bothPass) => ({ bothPass, bothFail: 1, falseAlarms: 3, misses: 0 });
  expect(correctedRate(5, 50, sample(1))).toBeUndefined();
  expect(correctedRate(5, 50, sample(6))).toMatchObject({ rate: 0.02, interval: [0.02, expect.any(Number)] });
});

describe('a 95% interval holds the truth about as often', () => {
  const corrected = (random) => {
    const rows = range(400)
      .map(() => random() > 0.2)
      .map((good) => ({ good, pass: random() < (good ? 0.75 : 0.3) }));
    return correctedRate(rows.filter(({ pass }) => !pass).length, rows.length, confusion(rows.slice(0, 60))).interval;
  };

  it.each([
    [
      'for skewed scores',
      0.75,
      (random) =>
        meanInterval(
          range(40).map(() => Math.cbrt(random())),
          0,
          1,
        ),
    ],
    [
      'for rare failures',
      0.9,
      (random) =>
        meanInterval(
          range(40).map(() => Number(random() < 0.9)),
          0,
          1,
        ),
    ],
    [
      'for a paired difference',
      0.05,
      (random) =>
        pairedDifference(
          range(30).map(() => 0.05 + (random() - random()) / 2),
          1,
        ).interval,
    ],
    ['for a rate corrected by reviews', 0.2, corrected],
  ])('%s', (_, truth, intervalOf) => {
    const random = randomFrom(1);
    const intervals = range(2000).map(() => intervalOf(random));
    expect(share(intervals, ([low, high]) => low <= truth && truth <= high)).toSatisfy(
      (held) => held > 0.93 && held < 0.98,
    );
    expect(mean(intervals.map(([low, high]) => high - low))).toBeLessThan(0.4);
  });
});
