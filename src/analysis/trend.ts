import { at } from '../core/lists';
import type { Metric } from '../core/metric';
import { atPassMarksOf, unlikeMetrics } from './alike';
import { byAgeOfAnswers, pairsOf, type Side } from './compare';
import { outcomeOf } from './explore';
import { summariseRun, type Summary } from './summary';

/** Runs are of one set of questions if this share of the larger one's are in both. */
const SAME_SET_SHARE = 0.7;

export interface Stop extends Side {
  /** By a row of the run in view, its row in this one. */
  rowOf: Map<number, number>;
  summaries: Summary[];
  /** By metric, what it measured differently from the run in view. */
  unlike: Map<string, string>;
}

/** The runs of the same questions as `current`, the oldest answers first, with their rows flagged by its pass marks. */
export function seriesOf(current: Side, sides: readonly Side[]): Stop[] {
  return sides
    .flatMap((side): Stop[] => {
      const pairs = pairsOf(current, side);
      const same = pairs.filter(
        ([row, other]) => at(current.previews, row).question === at(side.previews, other).question,
      );
      const isOwn = side.run.datasetId === current.run.datasetId;
      const isAsked = current.previews.some(({ question }) => question);
      if (
        !isOwn &&
        !(isAsked && same.length >= SAME_SET_SHARE * Math.max(current.previews.length, side.previews.length))
      )
        return [];
      const marked = atPassMarksOf(side, current.run);
      const summaries = summariseRun(marked.rows, side.run.setup, side.previews);
      return [{ ...marked, rowOf: new Map(pairs), summaries, unlike: unlikeMetrics(side.run, current.run) }];
    })
    .sort(byAgeOfAnswers);
}

/** The stops that measured a metric as the run in view did. */
export const stopsWith = (series: readonly Stop[], { id }: Metric): Stop[] =>
  series.filter(({ run, unlike }) => run.setup.metrics.some((choice) => choice.id === id) && !unlike.has(id));

/** For each row that is flagged now and once passed: the first run after the last in which it passed. */
export function breakages(series: readonly Stop[], current: Side, metric: Metric): { row: number; brokeIn: Stop }[] {
  const stops = stopsWith(series.slice(0, series.findIndex(({ run }) => run.id === current.run.id) + 1), metric);
  return current.rows.flatMap((briefs, row) => {
    if (outcomeOf(briefs, metric.id) !== 'flagged') return [];
    const outcomes = stops.map(({ rows, rowOf }) => outcomeOf(rows[rowOf.get(row) ?? -1] ?? {}, metric.id));
    const passed = outcomes.lastIndexOf('passed');
    const brokeIn = passed < 0 ? undefined : stops[outcomes.indexOf('flagged', passed)];
    return brokeIn ? [{ row, brokeIn }] : [];
  });
}
