import type { Metric } from '../core/metric';
import { clusterOf } from '../core/repeats';
import type { Dataset, Run } from '../core/run';
import type { Preview } from '../core/sample';
import { valueOf, type Brief, type Briefs } from '../core/score';
import { at, mean, share } from '../core/lists';
import { metricById } from '../metrics';
import type { Interval } from '../stats/intervals';
import { pairedDifference } from '../stats/paired';
import { wordCover } from '../text/wording/words';
import { atPassMarksOf, mismatchesOf, unlikeMetrics } from './alike';
import { capital, plural } from './wording';

export interface Side {
  run: Run;
  previews: readonly Preview[];
  rows: readonly Briefs[];
  /** Whether the ids are the file's own. Without it, ids that count 1, 2, 3 are taken for row numbers. */
  hasIdColumn?: boolean;
  /** When its data set was brought in. */
  broughtAt?: number;
}

/** A row's number in each of two runs. */
export type RowPair = [base: number, other: number];

const askedIn = ({ question = '' }: Preview): string => question.toLowerCase().replace(/\s+/g, ' ').trim();

export const hasIdColumn = ({ mapping }: Pick<Dataset, 'mapping'>): boolean => Boolean(mapping.id?.length);

/** A file without ids gets its row numbers, which say nothing of which row is which. */
const differFromRowNumbers = (previews: readonly Preview[]): boolean =>
  previews.some(({ id }, row) => id !== undefined && id !== String(row + 1));

/** How many of the rows that share an id are read, to tell whether the ids mean the same in both files. */
const IDS_READ = 200;

/** Two unrelated files can both count from q1. Ids are one scheme if half of those in both stand on much the same words. */
function nameSameQuestions(base: readonly Preview[], other: readonly Preview[]): boolean {
  const asked = new Map(other.map((preview) => [preview.id, askedIn(preview)]));
  const shared = base.filter(({ id }) => asked.has(id));
  const read = shared.filter((_, place) => place % Math.ceil(shared.length / IDS_READ) === 0);
  const isMuchTheSame = (one: string, another = ''): boolean =>
    one === another || Math.max(wordCover(one, another), wordCover(another, one)) >= 0.5;
  return share(read, (preview) => isMuchTheSame(askedIn(preview), asked.get(preview.id))) >= 0.5;
}

export const PAIRING_RULE = 'Rows pair by id, where the ids stand for the same questions, and otherwise by question.';

/** Pairs rows by id, and those that are left by question. Repeats of one key pair in their order. */
export function sharedRows(base: readonly Preview[], other: readonly Preview[], haveIdColumns = false): RowPair[] {
  const haveQuestions = [base, other].every((previews) => previews.some(askedIn));
  const haveIds = haveIdColumns || [base, other].every(differFromRowNumbers);
  const trustsIds = !haveQuestions || (haveIds && nameSameQuestions(base, other));
  const keys: ((preview: Preview) => string)[] = [
    (preview) => `${preview.id} ${askedIn(preview)}`,
    (preview) => (trustsIds ? preview.id : ''),
    askedIn,
  ];
  const [matches, free] = [new Map<number, number>(), new Set(other.keys())];
  for (const keyOf of keys) {
    const waiting = new Map<string, number[]>();
    for (const row of [...free].reverse()) {
      const key = keyOf(at(other, row));
      if (key && !waiting.get(key)?.push(row)) waiting.set(key, [row]);
    }
    for (const [row, preview] of base.entries()) {
      const match = matches.has(row) ? undefined : waiting.get(keyOf(preview))?.pop();
      if (match !== undefined && free.delete(match)) matches.set(row, match);
    }
  }
  return [...matches].sort(([a], [b]) => a - b);
}

export const pairsOf = (base: Side, other: Side): RowPair[] =>
  sharedRows(base.previews, other.previews, base.hasIdColumn && other.hasIdColumn);

export interface Change {
  pair: RowPair;
  /** How far it moved, toward better. A changed verdict outweighs any move of the score alone. */
  gain: number;
}

export interface Difference {
  metric: Metric;
  /** Rows that both runs scored. */
  count: number;
  before?: number;
  after?: number;
  mean?: number;
  interval?: Interval;
  /** Set only where the interval excludes zero. */
  direction?: 'better' | 'worse' | 'changed';
  /** The largest change first. */
  better: Change[];
  worse: Change[];
  /** Set where the runs did not measure it alike, so that the difference says nothing of the answers: what differs. */
  unlike?: string;
}

/** A row whose verdict stays counts as changed when it moves by this share of the scale. */
const NOTABLE_SHARE_OF_SCALE = 0.1;
/** Scores are stored to six places, so a fall of a tenth can come out a little under it. */
const ROUNDING = 2e-6;
export const LISTING_RULE =
  'A row is listed if its verdict changed, or its score moved by a tenth of the scale. An answer that now declines is listed as worse, unless it used to say what its sources do not. Differences are worked out before rounding.';

/**
 * Passing is best; then being flagged, giving nothing to score, and failing. Where a flag stands for an invention,
 * declining is better than that.
 */
function standingOf(brief: Brief, { group }: Metric): number {
  if (brief.status === 'scored') return brief.pass ? 4 : 2;
  if (brief.status === 'failed') return 0;
  return brief.reason === 'declined' && group === 'grounding' ? 3 : 1;
}

function gainOf(before: Brief, after: Brief, metric: Metric): number {
  const { scale } = metric;
  const moved = (valueOf(after) ?? NaN) - (valueOf(before) ?? NaN);
  const part = ((scale.better === 'higher' ? moved : -moved) || 0) / (scale.max - scale.min);
  const verdict = Math.sign(standingOf(after, metric) - standingOf(before, metric));
  if (scale.better === 'neither' && part) return part;
  return verdict ? verdict * (1 + Math.abs(part)) : part;
}

function differenceIn(metric: Metric, base: Side, other: Side, pairs: readonly RowPair[]): Difference {
  const { min, max, better } = metric.scale;
  const both = pairs.flatMap((pair) => {
    const [before, after] = [base.rows[pair[0]]?.[metric.id], other.rows[pair[1]]?.[metric.id]];
    return before && after ? [{ pair, before, after }] : [];
  });
  const moved = both
    .map(({ pair, before, after }): Change => ({ pair, gain: gainOf(before, after, metric) }))
    .filter(({ gain }) => Math.abs(gain) >= NOTABLE_SHARE_OF_SCALE - ROUNDING)
    .sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain));
  const lists = { better: moved.filter(({ gain }) => gain > 0), worse: moved.filter(({ gain }) => gain < 0) };
  const scored = both.flatMap(({ pair, before, after }) =>
    before.status === 'scored' && after.status === 'scored'
      ? [{ row: pair[0], before: before.value, after: after.value }]
      : [],
  );
  if (!scored.length) return { metric, count: 0, ...lists };
  const steps = scored.map(({ before, after }) => after - before);
  const { isReal, ...difference } = pairedDifference(
    steps,
    max - min,
    scored.map(({ row }) => clusterOf(base.previews[row])),
  );
  const direction = better === 'neither' ? 'changed' : mean(steps) > 0 === (better === 'higher') ? 'better' : 'worse';
  return {
    metric,
    count: scored.length,
    before: mean(scored.map(({ before }) => before)),
    after: mean(scored.map(({ after }) => after)),
    ...difference,
    ...(isReal && { direction }),
    ...lists,
  };
}

/** What, besides the answers, differs between two runs and could move their scores. */
export const mismatches = (base: Run, other: Run): string[] =>
  mismatchesOf(base, other).map(({ sentence }) => sentence);

/** The earlier run's rows are flagged by the later one's pass marks. */
export function compareRuns(
  base: Side,
  other: Side,
): { pairs: RowPair[]; differences: Difference[]; mismatches: string[] } {
  const pairs = pairsOf(base, other);
  const [marked, unlike] = [atPassMarksOf(base, other.run), unlikeMetrics(base.run, other.run)];
  // Another version of a metric is another measure, so its scores are not set beside these.
  const shared = base.run.setup.metrics.filter(({ id, version }) =>
    other.run.setup.metrics.some((choice) => choice.id === id && choice.version === version),
  );
  return {
    pairs,
    differences: shared.map(({ id }) => ({
      ...differenceIn(metricById(id, base.run.setup), marked, other, pairs),
      ...(unlike.has(id) && { unlike: unlike.get(id) }),
    })),
    mismatches: mismatches(base.run, other.run),
  };
}

export function comparisonSentence(differences: readonly Difference[]): string {
  if (!differences.length) return 'These runs share no metric that was scored the same way.';
  const ways = (['better', 'worse', 'changed'] as const).flatMap((way) => {
    const size = differences.filter(({ direction }) => direction === way).length;
    return size ? [`${way} on ${size}`] : [];
  });
  return ways.length
    ? `${capital(ways.join(' and '))} of ${plural(differences.length, 'metric')}, by more than chance.`
    : 'No difference here is larger than chance could make it.';
}
