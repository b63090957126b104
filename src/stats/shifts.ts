// Where a series of shares changes level: circular binary segmentation (Olshen and others, 2004), with an exact test.
import { argmax, at } from '../core/lists';
import { CHANCE, chanceOfRise, pooled, shareOf, worthOf, type Rate } from './rates';

/** A smaller move is not marked however sure it is: this many points, or this much of the lower share. */
const [NOTABLE_POINTS, NOTABLE_PART] = [0.05, 0.25];
/** Fewer periods do not show how much they vary of themselves. */
const PERIODS_FOR_SPREAD = 8;
/** The median of a chi-squared variable of one degree. */
const MEDIAN_CHI_SQUARE = 0.455;

/** Pearson's, of `hits` among `count` against `allHits` among `all`. */
function chiSquare(hits: number, count: number, allHits: number, all: number): number {
  const share = allHits / all;
  return (hits - share * count) ** 2 / (share * (1 - share) * count * (1 - count / all)) || 0;
}

/** Days differ by more than their rows explain, as Mondays do from Sundays. That much is no change. */
function spreadOf(rates: readonly Rate[]): number {
  if (rates.length < PERIODS_FOR_SPREAD) return 1;
  const steps = rates.slice(1).map((rate, index) => {
    const last = at(rates, index);
    const [m, n] = [worthOf(last, rate), worthOf(rate, last)];
    return chiSquare(shareOf(rate) * n, n, shareOf(rate) * n + shareOf(last) * m, m + n);
  });
  return Math.max(1, at(Float64Array.from(steps).sort(), (steps.length - 1) >> 1) / MEDIAN_CHI_SQUARE);
}

/** The stretch that differs most from the rest. */
function oddestStretch(rates: readonly Rate[]): [from: number, to: number] {
  const all = pooled(rates);
  let oddest = { from: 1, to: rates.length, size: 0 };
  for (let from = 1; from < rates.length; from++)
    for (let [to, hits, count] = [from + 1, 0, 0]; to <= rates.length; to++) {
      [hits, count] = [hits + at(rates, to - 1).hits, count + at(rates, to - 1).count];
      const size = chiSquare(hits, count, all.hits, all.count);
      if (size > oddest.size) oddest = { from, to, size };
    }
  return [oddest.from, oddest.to];
}

/** The positions at which a new level begins. Every rate must count some rows. */
export function shiftsIn(rates: readonly Rate[]): number[] {
  const spread = spreadOf(rates);
  const widened = (some: readonly Rate[]): Rate => {
    const rate = pooled(some);
    return { ...rate, clusters: rate.clusters / spread, inflation: rate.inflation && rate.inflation * spread };
  };
  /** The chance of so large a difference, as a multiple of what is allowed. Under 1, it is real. */
  function doubt(one: readonly Rate[], other: readonly Rate[], tests: number): number {
    const [low, high] = [widened(one), widened(other)].sort((a, b) => shareOf(a) - shareOf(b)) as [Rate, Rate];
    const isNotable = shareOf(high) - shareOf(low) >= Math.min(NOTABLE_POINTS, NOTABLE_PART * shareOf(low));
    return isNotable ? (chanceOfRise(low, high) * tests) / CHANCE : Infinity;
  }
  function within(start: number, end: number): number[] {
    const some = rates.slice(start, end);
    if (some.length < 2) return [];
    const [from, to] = oddestStretch(some);
    const stretches = (rates.length * (rates.length - 1)) / 2;
    if (doubt(some.slice(from, to), [...some.slice(0, from), ...some.slice(to)], stretches) >= 1) return [];
    const [first, last] = [start + from, start + to];
    return [
      ...within(start, first),
      first,
      ...within(first, last),
      ...(last < end ? [last, ...within(last, end)] : []),
    ];
  }
  // A stretch has two ends, and only one of them may be a change.
  const shifts = within(0, rates.length);
  while (shifts.length) {
    const doubts = shifts.map((here, index) => {
      const [from, to] = [shifts[index - 1] ?? 0, shifts[index + 1] ?? rates.length];
      return doubt(rates.slice(from, here), rates.slice(here, to), to - from - 1);
    });
    if (Math.max(...doubts) < 1) break;
    shifts.splice(argmax(doubts), 1);
  }
  return shifts;
}
