// Scores a data set under Node, for `eval` and the library alike.
import { summariseRun, type Summary } from '../../analysis/summary';
import { checksOf, type Checks } from '../../analysis/verdict';
import { Halt } from '../../core/errors';
import type { Dataset, Run, Setup } from '../../core/run';
import { extraColumns, type Sample } from '../../core/sample';
import { briefsOf, type Briefs, type Cells } from '../../core/score';
import { newRun } from '../../evaluation/new-run';
import { continueRun, unstoredRows } from '../../evaluation/runner';
import { warningsFor } from '../../evaluation/warnings';
import { lackingColumns } from '../../metrics/rules/rule';
import { rowsAtOnce } from '../../models/source';
import { readDocuments } from '../input/documents';
import type { NodeModels } from './node-models';
import { openEvaluator } from './open-evaluator';
import type { Settings } from './settings';

export interface Listeners {
  onWarning(warning: string): void;
  /** `checks` are those of the set-up as it runs, with its checker chosen. */
  onRow(row: number, cells: Cells, checks: Checks): unknown;
}

/** The run's state says whether it finished, was paused by `settings.signal`, or halted. */
export async function scoreDataset(
  { dataset, samples }: { dataset: Dataset; samples: readonly Sample[] },
  setup: Setup,
  settings: Settings,
  listeners: Listeners,
  models?: NodeModels,
): Promise<{ run: Run; briefs: Briefs[]; summaries: Summary[] }> {
  for (const rule of setup.rules ?? [])
    lackingColumns(rule, extraColumns(samples)).forEach((warning) => listeners.onWarning(warning));
  const documents = settings.documents && (await readDocuments(settings.documents, listeners.onWarning));
  const whole = documents ? { ...setup, documents: documents.map(({ sha256 }) => sha256) } : setup;
  const evaluator = await openEvaluator(whole, settings, samples, models, documents || undefined);
  const checks = checksOf(evaluator.setup);
  const run: Run = { ...newRun(dataset, evaluator.setup), models: evaluator.records };
  const warnings = warningsFor(dataset, run.setup, run.models);
  for (const warning of warnings) listeners.onWarning(warning);
  const briefs: Briefs[] = [];
  try {
    const isFinished = await continueRun(run, evaluator, unstoredRows(samples), {
      width: rowsAtOnce(run.setup, settings.server),
      inFileOrder: true,
      signal: settings.signal,
      onRow: (row, cells) => (briefs.push(briefsOf(cells)), listeners.onRow(row, cells, checks)),
    });
    run.state = isFinished ? 'finished' : 'paused';
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    Object.assign(run, { state: 'halted', fault: error.message });
  }
  // A plugin may have loaded a model since.
  for (const warning of warningsFor(dataset, run.setup, run.models))
    if (!warnings.includes(warning)) listeners.onWarning(warning);
  return { run, briefs, summaries: summariseRun(briefs, run.setup, samples) };
}
