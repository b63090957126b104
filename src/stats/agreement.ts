import { at, mean, range, share, sum } from '../core/lists';

/** A score beside the truth. */
export interface Judged {
  value: number;
  good: boolean;
}

/** From 1; equal values share the mean of their ranks. */
export function ranks(values: readonly number[]): number[] {
  const order = range(values.length).sort((a, b) => at(values, a) - at(values, b));
  const result = Array<number>(values.length);
  for (let first = 0, last = 0; first < order.length; first = ++last) {
    while (last + 1 < order.length && values[at(order, last + 1)] === values[at(order, first)]) last++;
    for (let position = first; position <= last; position++) result[at(order, position)] = (first + last) / 2 + 1;
  }
  return result;
}

/** The chance that a good row scores above a bad one, by the Mann-Whitney U. */
export function auroc(rows: readonly Judged[]): number {
  const goodRanks = ranks(rows.map(({ value }) => value)).filter((_, index) => at(rows, index).good);
  const [good, bad] = [goodRanks.length, rows.length - goodRanks.length];
  return (sum(goodRanks) - (good * (good + 1)) / 2) / (good * bad);
}

export function errorRates(rows: readonly Judged[], threshold = 0.5): { falseAlarms: number; misses: number } {
  return {
    falseAlarms: share(
      rows.filter(({ good }) => good),
      ({ value }) => value < threshold,
    ),
    misses: share(
      rows.filter(({ good }) => !good),
      ({ value }) => value >= threshold,
    ),
  };
}

export function balancedAccuracy(rows: readonly Judged[], threshold = 0.5): number {
  const { falseAlarms, misses } = errorRates(rows, threshold);
  return 1 - (falseAlarms + misses) / 2;
}

/** Expected calibration error over ten equal bins, with good and bad rows weighted equally. */
export function calibrationError(rows: readonly Judged[]): number {
  const good = rows.filter((row) => row.good).length;
  const gaps = Array<number>(10).fill(0);
  for (const row of rows) {
    const bin = Math.min(9, Math.floor(row.value * 10));
    gaps[bin] = at(gaps, bin) + (row.value - Number(row.good)) / (2 * (row.good ? good : rows.length - good));
  }
  return sum(gaps.map(Math.abs));
}

export function pearson(a: readonly number[], b: readonly number[]): number {
  const centred = (values: readonly number[]): number[] => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  };
  const [x, y] = [centred(a), centred(b)];
  const product = (p: number[], q: number[]): number => sum(p.map((value, index) => value * at(q, index)));
  return product(x, y) / Math.sqrt(product(x, x) * product(y, y));
}

export const spearman = (a: readonly number[], b: readonly number[]): number => pearson(ranks(a), ranks(b));

/** Counts by the machine's verdict, then the person's. */
export interface Confusion {
  bothPass: number;
  bothFail: number;
  falseAlarms: number;
  misses: number;
}

export function confusion(pairs: readonly { pass: boolean; good: boolean }[]): Confusion {
  const count = (pass: boolean, good: boolean): number =>
    pairs.filter((pair) => pair.pass === pass && pair.good === good).length;
  return {
    bothPass: count(true, true),
    bothFail: count(false, false),
    falseAlarms: count(false, true),
    misses: count(true, false),
  };
}

/** Cohen's κ; none where both sides gave one and the same verdict throughout. */
export function kappa({ bothPass, bothFail, falseAlarms, misses }: Confusion): number | undefined {
  const spread = (bothPass + misses) * (misses + bothFail) + (bothPass + falseAlarms) * (falseAlarms + bothFail);
  return spread ? (2 * (bothPass * bothFail - falseAlarms * misses)) / spread : undefined;
}

/** The threshold with the best balanced accuracy, midway between two values; none without both kinds of row. */
export function bestThreshold(rows: readonly Judged[]): number | undefined {
  const sorted = rows.toSorted((a, b) => a.value - b.value);
  const good = rows.filter((row) => row.good).length;
  let [gain, top, found] = [0, 1e-9, undefined as number | undefined];
  for (const [index, row] of good && good < rows.length ? sorted.entries() : []) {
    gain += row.good ? -1 / good : 1 / (rows.length - good);
    const next = sorted[index + 1];
    if (next && next.value > row.value && gain > top) [top, found] = [gain, (row.value + next.value) / 2];
  }
  return found;
}
