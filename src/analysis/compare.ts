import type { Metric } from '../core/metric';
import type { Run } from '../core/run';
import type { Preview } from '../core/sample';
import { valueOf, type Briefs } from '../core/score';
import { mean } from '../core/lists';
import { metricById } from '../metrics';
import type { Interval } from '../stats/intervals';
import { pairedDifference } from '../stats/paired';
import { capital, plural } from './words';

export interface Side {
  run: Run;
  previews: readonly Preview[];
  rows: readonly Briefs[];
}

/** A row's number in each of two runs. */
export type RowPair = [base: number, other: number];

/** Pairs rows by question, or by id where there is none. Repeats of one question pair in their order. */
export function sharedRows(base: readonly Preview[], other: readonly Preview[]): RowPair[] {
  const byQuestion = [base, other].every((previews) => previews.some(({ question }) => question));
  const keyOf = ({ id, question }: Preview): string =>
    byQuestion && question ? `q${question.toLowerCase().replace(/\s+/g, ' ')}` : `i${id}`;
  const waiting = new Map<string, number[]>();
  for (const [row, preview] of [...other.entries()].reverse()) {
    const key = keyOf(preview);
    if (!waiting.get(key)?.push(row)) waiting.set(key, [row]);
  }
  return base.flatMap((preview, row): RowPair[] => {
    const match = waiting.get(keyOf(preview))?.pop();
    return match === undefined ? [] : [[row, match]];
  });
}

export interface Change {
  pair: RowPair;
  before: number;
  after: number;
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

/** A row counts as changed when it moves by this share of the scale. */
const NOTABLE = 0.1;

function differenceIn(metric: Metric, base: Side, other: Side, pairs: readonly RowPair[]): Difference {
  const { min, max, better } = metric.scale;
  const changes = pairs.flatMap((pair): Change[] => {
    const [before, after] = [valueOf(base.rows[pair[0]]?.[metric.id]), valueOf(other.rows[pair[1]]?.[metric.id])];
    return before === undefined || after === undefined ? [] : [{ pair, before, after }];
  });
  if (!changes.length) return { metric, count: 0, better: [], worse: [] };
  const gain = ({ before, after }: Change): number => (better === 'higher' ? after - before : before - after);
  const moved = changes
    .filter((change) => Math.abs(gain(change)) >= NOTABLE * (max - min))
    .sort((a, b) => Math.abs(gain(b)) - Math.abs(gain(a)));
  const { isReal, ...difference } = pairedDifference(
    changes.map(({ before, after }) => after - before),
    max - min,
  );
  const direction = better === 'neither' ? 'changed' : mean(changes.map(gain)) > 0 ? 'better' : 'worse';
  return {
    metric,
    count: changes.length,
    before: mean(changes.map(({ before }) => before)),
    after: mean(changes.map(({ after }) => after)),
    ...difference,
    ...(isReal && { direction }),
    better: moved.filter((change) => gain(change) > 0),
    worse: moved.filter((change) => gain(change) < 0),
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
    return cause ? [`“${metricById(choice.id, base.setup.rubrics).about.title}” has another ${cause}.`] : [];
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
  const switchedOn = ({ setup }: Run): string[] =>
    Object.entries(setup.method)
      .flatMap(([name, value]) => (value && value !== 'chat' ? [name] : []))
      .sort();
  return [
    ...ofMetrics,
    ...ofModels,
    ...ofRubrics,
    ...(differs(switchedOn(base), switchedOn(other)) ? ['The judge was used in another way.'] : []),
  ];
}

export function compareRuns(
  base: Side,
  other: Side,
): { pairs: RowPair[]; differences: Difference[]; mismatches: string[] } {
  const pairs = sharedRows(base.previews, other.previews);
  const { metrics, rubrics } = base.run.setup;
  // Another version of a metric is another measure, so its scores are not set beside these.
  const shared = metrics.filter(({ id, version }) =>
    other.run.setup.metrics.some((choice) => choice.id === id && choice.version === version),
  );
  return {
    pairs,
    differences: shared.map(({ id }) => differenceIn(metricById(id, rubrics), base, other, pairs)),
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
