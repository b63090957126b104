import { summariseRun } from '../analysis/summary';
import type { Metric } from '../core/metric';
import type { CheckerName } from '../core/ports';
import { parseRubric } from '../core/rubric';
import type { Sample } from '../core/sample';
import { briefsOf, scoresOf, type Score } from '../core/score';
import { inOrder } from '../evaluation/order';
import { warningsFor } from '../evaluation/warnings';
import { foreignShareOf } from '../import/dataset';
import { METRICS } from '../metrics';
import { rowsAtOnce } from '../models/source';
import type { Interval } from '../stats/intervals';
import { openEvaluator, setupOf, type Settings } from './session';

export type { Evidence } from '../core/evidence';
export type { Rubric } from '../core/rubric';
export type { Mode } from '../core/score';
export type { CheckerName, Score, Settings };

export type Row = Omit<Sample, 'id' | 'extra' | 'reference'> & { id?: string; reference?: string | string[] };

export interface Evaluation {
  rows: { id: string; scores: Record<string, Score> }[];
  /** By metric id. There is no mean where nothing was scored. */
  summary: Record<
    string,
    { mean?: number; interval?: Interval; scored: number; flagged: number; skipped: number; failed: number }
  >;
  /** The trained model that checked the claims, if one did. */
  checker?: CheckerName;
  /** Set for a judge that failed its known-answer check, and for a checker that does not suit the rows. */
  warnings: string[];
}

export const metrics: (Pick<Metric, 'id' | 'version' | 'about' | 'scale' | 'needs'> & { modes: string[] })[] =
  METRICS.map(({ id, version, about, scale, needs, uses }) => ({
    id,
    version,
    about,
    scale,
    needs,
    modes: Object.keys(uses),
  }));

/** Scores rows as `chambers eval` does. Models are downloaded on first use, unless `settings.models` is given. */
export async function evaluate(rows: readonly Row[], settings: Settings): Promise<Evaluation> {
  const setup = setupOf({ ...settings, rubrics: settings.rubrics?.map(parseRubric) });
  const samples = rows.map(({ id, reference, ...fields }, index): Sample => {
    return {
      ...fields,
      id: id ?? String(index + 1),
      reference: reference?.length ? [reference].flat() : undefined,
      extra: {},
    };
  });
  const evaluator = await openEvaluator(setup, settings, samples);
  const results = [];
  const work = async (sample: Sample) => ({ id: sample.id, cells: await evaluator.scoreRow(sample) });
  for await (const result of inOrder(samples, rowsAtOnce(evaluator.setup, settings.server), work)) results.push(result);
  const summaries = summariseRun(
    results.map(({ cells }) => briefsOf(cells)),
    evaluator.setup,
  );
  return {
    rows: results.map(({ id, cells }) => ({ id, scores: scoresOf(cells) })),
    summary: Object.fromEntries(
      summaries.map(({ metric, mean, interval, scored, flagged, skipped, failed }) => [
        metric.id,
        { mean, interval, scored, flagged, skipped, failed },
      ]),
    ),
    checker: evaluator.setup.checker,
    warnings: warningsFor({ foreignShare: foreignShareOf(samples) }, evaluator.setup, evaluator.records),
  };
}
