// Whether a share differs between two groups of different rows.
import { sum } from '../core/lists';
import { weightOf, type Clusters } from './clusters';
import { wilson, type Interval } from './intervals';

export interface Rate {
  hits: number;
  count: number;
  clusters: number;
  /** How many rows tell as much as one independent row. Rows that all agree do not show it. */
  inflation?: number;
}

export function rateOf(hits: readonly boolean[], clusters: Clusters = []): Rate {
  const values = hits.map(Number);
  const { size, degrees } = weightOf(values, clusters);
  const rate = { hits: sum(values), count: values.length, clusters: degrees + 1 };
  if (rate.hits === 0 || rate.hits === rate.count) return rate;
  return { ...rate, inflation: degrees ? rate.count / size : rate.count };
}

export function pooled(rates: readonly Rate[]): Rate {
  const total = (of: (rate: Rate) => number): number => sum(rates.map(of));
  const variance = ({ hits, count }: Rate): number => count && hits * (1 - hits / count);
  const spread = total(variance);
  return {
    hits: total(({ hits }) => hits),
    count: total(({ count }) => count),
    clusters: total(({ clusters }) => clusters),
    ...(spread > 0 && { inflation: total((rate) => variance(rate) * (rate.inflation ?? 1)) / spread }),
  };
}

export const shareOf = ({ hits, count }: Pick<Rate, 'hits' | 'count'>): number => count && hits / count;

/** How many independent rows a group is worth. One that does not show it is taken to be like `other`. */
export const worthOf = ({ count, clusters, inflation }: Rate, other?: Rate): number =>
  inflation ? count / inflation : Math.max(clusters, count / (other?.inflation ?? Infinity));

export const intervalOf = (rate: Rate): Interval => wilson(shareOf(rate) * worthOf(rate), worthOf(rate));

/** Stirling's series, which is within 1e-8 from 10 on. */
function logFactorial(n: number): number {
  if (n < 10) return n < 2 ? 0 : Math.log(n) + logFactorial(n - 1);
  return (n + 0.5) * Math.log(n) - n + Math.log(2 * Math.PI) / 2 + 1 / (12 * n) - 1 / (360 * n ** 3);
}

const logChoose = (n: number, k: number): number => logFactorial(n) - logFactorial(k) - logFactorial(n - k);

/** The chance of so large a rise if nothing had changed: Fisher's exact test, one-sided, on what the rows are worth. */
export function chanceOfRise(before: Rate, after: Rate): number {
  const [m, n] = [Math.round(worthOf(before, after)), Math.round(worthOf(after, before))];
  const seen = Math.round(shareOf(after) * n);
  const hits = Math.round(shareOf(before) * m) + seen;
  let chance = 0;
  for (let k = seen; k <= Math.min(hits, n); k++)
    chance += Math.exp(logChoose(n, k) + logChoose(m, hits - k) - logChoose(m + n, hits));
  return Math.min(1, chance);
}

/** One side of a test at 95%. */
export const CHANCE = 0.025;

/** Newcombe's 95% interval for the rise, from the two shares' own. */
export function riseInterval(before: Rate, after: Rate): Interval {
  const [was, is] = [shareOf(before), shareOf(after)];
  const [m, n] = [worthOf(before, after), worthOf(after, before)];
  const [[wasLow, wasHigh], [low, high]] = [wilson(was * m, m), wilson(is * n, n)];
  return [is - was - Math.hypot(is - low, wasHigh - was), is - was + Math.hypot(high - is, was - wasLow)];
}
