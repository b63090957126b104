import { Halt } from '../../core/errors';
import { at } from '../../core/lists';
import type { Metric } from '../../core/metric';
import type { CheckerName } from '../../core/ports';
import { parseProfile } from '../../core/profile';
import { parseRubric } from '../../core/rubric';
import type { Sample } from '../../core/sample';
import { scoresOf, type Score } from '../../core/score';
import { describeDataset } from '../../import/dataset';
import { readRecords } from '../../import/records';
import { checkedRules } from '../../import/saved/settings';
import { METRICS } from '../../metrics';
import type { Interval } from '../../stats/intervals';
import { scoreDataset } from '../run/score-dataset';
import { setupOf, type Settings } from '../run/open-evaluator';

export type { Evidence } from '../../core/evidence';
export type { Profile } from '../../core/profile';
export type { Rubric } from '../../core/rubric';
export type { Rule } from '../../core/rules';
export type { Mode } from '../../core/score';
export type { CheckerName, Score, Settings };

export type Row = Omit<Sample, 'id' | 'extra' | 'reference'> & {
  id?: string;
  reference?: string | string[];
  [column: string]: unknown;
};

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
  const setup = setupOf({
    ...settings,
    profile: settings.profile && (await parseProfile(settings.profile)),
    rules: await checkedRules(settings.rules ?? []),
    rubrics: settings.rubrics?.map(parseRubric),
  });
  const read = readRecords(rows);
  const [scored, warnings]: [Evaluation['rows'], string[]] = [[], []];
  const dataset = await describeDataset(new Blob(), 'rows', read);
  const { run, summaries } = await scoreDataset({ dataset, samples: read.samples }, setup, settings, {
    onWarning: (warning) => warnings.push(warning),
    onRow: (row, cells) => scored.push({ id: at(read.samples, row).id, scores: scoresOf(cells) }),
  });
  settings.signal?.throwIfAborted();
  if (run.fault) throw new Halt(run.fault);
  return {
    rows: scored,
    summary: Object.fromEntries(
      summaries.map(({ metric, mean, interval, scored, flagged, skipped, failed }) => [
        metric.id,
        { mean, interval, scored, flagged, skipped, failed },
      ]),
    ),
    checker: run.setup.checker,
    warnings,
  };
}
