import type { Metric } from '../core/metric';
import { profileName } from '../core/profile';
import type { Run } from '../core/run';
import type { Preview } from '../core/sample';
import { valueOf, type Brief, type Briefs } from '../core/score';
import { at, mean } from '../core/lists';
import { metricById } from '../metrics';
import type { Interval } from '../stats/intervals';
import { pairedDifference } from '../stats/paired';
import { capital, plural } from './wording';

export interface Side {
  run: Run;
  previews: readonly Preview[];
  rows: readonly Briefs[];
}

/** A row's number in each of two runs. */
export type RowPair = [base: number, other: number];

const askedIn = ({ question = '' }: Preview): string => question.toLowerCase().replace(/\s+/g, ' ').trim();

/** A file without ids gets its row numbers, which say nothing of which row is which. */
const hasOwnIds = (previews: readonly Preview[]): boolean =>
  previews.some(({ id }, row) => id !== undefined && id !== String(row + 1));

export const PAIRING_RULE = 'Rows pair by id, and otherwise by question.';

/** Pairs rows by id, and those that are left by question. Repeats of one key pair in their order. */
export function sharedRows(base: readonly Preview[], other: readonly Preview[]): RowPair[] {
  const haveQuestions = [base, other].every((previews) => previews.some(askedIn));
  const trustsIds = !haveQuestions || [base, other].every(hasOwnIds);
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
}

/** A row whose verdict stays counts as changed when it moves by this share of the scale. */
const NOTABLE_SHARE_OF_SCALE = 0.1;
export const LISTING_RULE =
  'A row is listed if its verdict changed, or its score moved by a tenth of the scale. An answer that now declines is listed as worse, so that you see it, though declining may be right. Differences are worked out before rounding.';

/** Passing is best; then being flagged, giving nothing to score, and failing. */
const standingOf = (brief: Brief): number =>
  brief.status === 'scored' ? (brief.pass ? 3 : 2) : Number(brief.status === 'skipped');

function gainOf(before: Brief, after: Brief, { scale }: Metric): number {
  const moved = (valueOf(after) ?? NaN) - (valueOf(before) ?? NaN);
  const share = ((scale.better === 'higher' ? moved : -moved) || 0) / (scale.max - scale.min);
  const verdict = Math.sign(standingOf(after) - standingOf(before));
  if (scale.better === 'neither' && share) return share;
  return verdict ? verdict * (1 + Math.abs(share)) : share;
}

function differenceIn(metric: Metric, base: Side, other: Side, pairs: readonly RowPair[]): Difference {
  const { min, max, better } = metric.scale;
  const both = pairs.flatMap((pair) => {
    const [before, after] = [base.rows[pair[0]]?.[metric.id], other.rows[pair[1]]?.[metric.id]];
    return before && after ? [{ pair, before, after }] : [];
  });
  const moved = both
    .map(({ pair, before, after }): Change => ({ pair, gain: gainOf(before, after, metric) }))
    .filter(({ gain }) => Math.abs(gain) >= NOTABLE_SHARE_OF_SCALE)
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
    scored.map(({ row }) => base.previews[row]?.conversation),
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
export function mismatches(base: Run, other: Run): string[] {
  const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);
  const settings = ({ options }: { options: object }): unknown => ({ ...options, threshold: 0, target: 0 });
  const ofMetrics = base.setup.metrics.flatMap((choice) => {
    const twin = other.setup.metrics.find(({ id }) => id === choice.id) ?? choice;
    const cause =
      choice.version !== twin.version
        ? 'version, so it is not compared'
        : choice.mode !== twin.mode
          ? 'mode'
          : differs(settings(choice), settings(twin)) && 'setting';
    return cause ? [`“${metricById(choice.id, base.setup).about.title}” has another ${cause}.`] : [];
  });
  const ofModels = (['entailer', 'embedder', 'judge'] as const).flatMap((port) => {
    const [a, b] = [base.models[port], other.models[port]];
    return a && b && (a.id !== b.id || a.revision !== b.revision || a.adapter !== b.adapter)
      ? [`The ${port} differs: ${a.id} against ${b.id}${a.id === b.id ? ', at another revision' : ''}.`]
      : [];
  });
  const ofRubrics = base.setup.rubrics.flatMap((rubric) =>
    differs(rubric, other.setup.rubrics.find(({ name }) => name === rubric.name) ?? rubric)
      ? [`The rubric “${rubric.name}” is worded differently.`]
      : [],
  );
  const ofRules = (base.setup.rules ?? []).flatMap((rule) =>
    differs(rule, other.setup.rules?.find(({ id }) => id === rule.id) ?? rule)
      ? [`The rule “${rule.id}” has changed.`]
      : [],
  );
  const ofProfiles = base.setup.metrics.flatMap(({ id, profile }) => {
    const twin = other.setup.metrics.find((choice) => choice.id === id);
    const [before, after] = [profile, twin?.profile].map((one) => (one ? profileName(one) : 'the shipped checker'));
    if (!twin || !(profile ?? twin.profile)) return [];
    return [
      before === after
        ? `Both runs score ${id} by ${before}.`
        : `${id} is scored by ${before} before, and by ${after} after.`,
    ];
  });
  const switchedOn = ({ setup }: Run): string[] =>
    Object.entries(setup.method)
      .flatMap(([name, value]) => (value && value !== 'chat' ? [name] : []))
      .sort();
  return [
    ...ofMetrics,
    ...ofModels,
    ...ofRubrics,
    ...ofRules,
    ...ofProfiles,
    ...(differs(switchedOn(base), switchedOn(other)) ? ['The judge was used in another way.'] : []),
  ];
}

export function compareRuns(
  base: Side,
  other: Side,
): { pairs: RowPair[]; differences: Difference[]; mismatches: string[] } {
  const pairs = sharedRows(base.previews, other.previews);
  const { metrics } = base.run.setup;
  // Another version of a metric is another measure, so its scores are not set beside these.
  const shared = metrics.filter(({ id, version }) =>
    other.run.setup.metrics.some((choice) => choice.id === id && choice.version === version),
  );
  return {
    pairs,
    differences: shared.map(({ id }) => differenceIn(metricById(id, base.run.setup), base, other, pairs)),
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
