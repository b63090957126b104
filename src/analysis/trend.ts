import { at } from '../core/lists';
import type { Metric } from '../core/metric';
import { sharedRows, type Side } from './compare';
import { outcomeOf } from './explore';
import { summariseRun, type Summary } from './summary';

/** Runs are of one set of questions if this share of the larger one's are in both. */
const SAME_SET_SHARE = 0.7;

export interface Stop extends Side {
  /** By a row of the run in view, its row in this one. */
  rowOf: Map<number, number>;
  summaries: Summary[];
}

/** The runs of the same questions as `current`, oldest first. */
export function seriesOf(current: Side, sides: readonly Side[]): Stop[] {
  return sides
    .flatMap((side): Stop[] => {
      const pairs = sharedRows(current.previews, side.previews);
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
      return [{ ...side, rowOf: new Map(pairs), summaries: summariseRun(side.rows, side.run.setup, side.previews) }];
    })
    .sort((a, b) => a.run.createdAt - b.run.createdAt);
}

/** The stops that scored a metric as `current` did. Another version of it is another measure. */
export function stopsWith(series: readonly Stop[], current: Side, { id }: Metric): Stop[] {
  const versionIn = ({ run }: Side): number | undefined =>
    run.setup.metrics.find((choice) => choice.id === id)?.version;
  return series.filter((stop) => versionIn(stop) === versionIn(current));
}

/** For each row that is flagged now and once passed: the first run after the last in which it passed. */
export function breakages(series: readonly Stop[], current: Side, metric: Metric): { row: number; brokeIn: Stop }[] {
  const stops = stopsWith(series, current, metric).filter(({ run }) => run.createdAt <= current.run.createdAt);
  return current.rows.flatMap((briefs, row) => {
    if (outcomeOf(briefs, metric.id) !== 'flagged') return [];
    const outcomes = stops.map(({ rows, rowOf }) => outcomeOf(rows[rowOf.get(row) ?? -1] ?? {}, metric.id));
    const passed = outcomes.lastIndexOf('passed');
    const brokeIn = passed < 0 ? undefined : stops[outcomes.indexOf('flagged', passed)];
    return brokeIn ? [{ row, brokeIn }] : [];
  });
}
