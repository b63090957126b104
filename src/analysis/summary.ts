import { mean } from '../core/lists';
import type { Metric } from '../core/metric';
import { clusterOf } from '../core/repeats';
import type { Setup } from '../core/run';
import type { Preview } from '../core/sample';
import { valueOf, type Briefs } from '../core/score';
import { metricById } from '../metrics';
import { meanInterval, type Interval } from '../stats/intervals';

export interface Summary {
  metric: Metric;
  threshold: number;
  /** What the mean should reach. */
  target: number;
  /** Absent when nothing was scored. */
  mean?: number;
  interval?: Interval;
  /** The 95% interval of the share of scored rows that are flagged. */
  flaggedInterval?: Interval;
  scored: number;
  flagged: number;
  skipped: number;
  declined: number;
  failed: number;
  /** Rows that have any outcome. */
  total: number;
  /** How many values fall in each tenth of the scale. */
  bins: number[];
  /** Whether the mean reaches the target; absent where there is no better side, or no mean. */
  onTarget?: boolean;
  /** Nearly all of many rows fall in one tenth of the scale, so the metric does not tell them apart. */
  isFlat: boolean;
  /** Set where whole conversations are counted, each by its worst turn. */
  countsConversations?: boolean;
}

export type Turns = readonly Pick<Preview, 'conversation'>[];

export const BINS = 10;
/** Sums of decimals are not exact, and a mean that equals its target meets it. */
export const SUM_ERROR = 1e-9;

export const binOf = (value: number, { scale }: Metric): number =>
  Math.min(BINS - 1, Math.floor(((value - scale.min) / (scale.max - scale.min)) * BINS + 1e-9));

/** `turns` gives each row's conversation: the turns of one are not independent, which widens the interval. */
export function summarise(
  rows: readonly Briefs[],
  metric: Metric,
  threshold: number,
  target = threshold,
  turns: Turns = [],
): Summary {
  const counts = { flagged: 0, skipped: 0, declined: 0, failed: 0, total: 0 };
  const [values, bins] = [[] as number[], Array<number>(BINS).fill(0)];
  const flags: number[] = [];
  const clusters: (string | undefined)[] = [];
  for (const [row, { [metric.id]: brief }] of rows.entries()) {
    if (!brief) continue;
    counts.total++;
    if (brief.status !== 'scored') counts[brief.status]++;
    if (brief.status === 'skipped' && brief.reason === 'declined') counts.declined++;
    if (brief.status !== 'scored') continue;
    values.push(brief.value);
    clusters.push(clusterOf(turns[row]));
    bins[binOf(brief.value, metric)] = (bins[binOf(brief.value, metric)] ?? 0) + 1;
    flags.push(Number(!brief.pass));
    if (!brief.pass) counts.flagged++;
  }
  const { min, max, better } = metric.scale;
  const centre = values.length ? mean(values) : undefined;
  const onTarget =
    centre === undefined || better === 'neither'
      ? undefined
      : better === 'higher'
        ? centre >= target - SUM_ERROR
        : centre <= target + SUM_ERROR;
  return {
    metric,
    threshold,
    target,
    ...counts,
    scored: values.length,
    bins,
    mean: centre,
    interval: meanInterval(values, min, max, clusters),
    flaggedInterval: meanInterval(flags, 0, 1, clusters),
    onTarget,
    isFlat: better !== 'neither' && values.length >= 20 && Math.max(...bins) >= 0.95 * values.length,
  };
}

export function summariseRun(rows: readonly Briefs[], setup: Setup, turns?: Turns): Summary[] {
  return setup.metrics.map(({ id, options }) => {
    const metric = metricById(id, setup);
    return summarise(rows, metric, options.threshold ?? metric.scale.threshold, options.target, turns);
  });
}

/** For `pairwise`: how often A wins, a tie counting half, and how far the judge leans to whichever comes first. */
export function winRate(
  rows: readonly Briefs[],
): { rate: number; interval?: Interval; positionBias: number } | undefined {
  const parts = rows.flatMap(({ pairwise }) =>
    pairwise?.status === 'scored' && pairwise.parts ? [pairwise.parts] : [],
  );
  if (!parts.length) return undefined;
  const wins = parts.map(({ win = 0 }) => win);
  return {
    rate: mean(wins),
    interval: meanInterval(wins, 0, 1),
    positionBias: mean(parts.map(({ position_bias = 0 }) => position_bias)),
  };
}

/** Sorts the worst first. Failures lead, since they need a retry; skipped and pending rows come last. */
export function worstFirst(briefs: Briefs, { id, scale }: Metric): number {
  const value = valueOf(briefs[id]);
  if (value === undefined) return briefs[id]?.status === 'failed' ? -1e9 : briefs[id] ? 1e9 : 2e9;
  return scale.better === 'higher' ? value : -value;
}
