import { importedLabels, labelColumnFor, reviewedLabels } from '../../analysis/reviews';
import type { Cost, Profile } from '../../core/profile';
import type { Handout } from '../../core/review';
import { rescored } from '../../evaluation/cells';
import { metricOf } from '../../evaluation/plan';
import { checkProfile, withProfile } from '../../evaluation/profiles';
import { writeBundle } from '../../export/bundle';
import { handoutEntries, withLabels } from '../../export/handouts';
import { fitProfile } from '../../export/profile';
import { exportTable } from '../../export/tables';
import { recordHandout } from '../../storage/reviews';
import { rewriteRun } from '../../storage/runs';
import type { Report } from '../bridge';
import { resultsOf, runWithDataset } from './stored-runs';

interface OnMetric {
  runId: string;
  metric: string;
}

export const reviews = {
  async handOut(handout: Handout): Promise<Blob> {
    const file = await writeBundle(handoutEntries(await resultsOf(handout.runId), handout));
    await recordHandout(handout);
    return file;
  },

  labels: async ({ runId, metric }: OnMetric): Promise<Blob> =>
    exportTable(withLabels(await resultsOf(runId), metric), 'csv'),

  /** Learns from every review, and for other rows from an imported column of labels. */
  async learn({ runId, metric, cost }: OnMetric & { cost: Cost }) {
    const results = await resultsOf(runId);
    const { dataset, run, rows, reviews = [] } = results;
    const column = labelColumnFor(metricOf(run.setup, metric), dataset);
    const imported = column
      ? importedLabels(
          rows.map(({ sample }) => sample),
          column,
          dataset.labels?.yesIsBad,
        )
      : [];
    const labels = new Map([...imported, ...reviewedLabels(reviews, metric)].map((label) => [label.row, label]));
    return fitProfile(results, metric, [...labels.values()], cost);
  },

  /** Scores a stored run again by a profile or, with none, as shipped. */
  async useProfile({ runId, metric, profile }: OnMetric & { profile?: Profile }, report: Report): Promise<void> {
    const { run, dataset } = await runWithDataset(runId);
    if (profile) checkProfile(profile, run.setup, run.models);
    await rewriteRun(
      runId,
      (setup) => withProfile(setup, metric, profile),
      rescored,
      (row) => report({ stage: 'Recomputing', share: row / dataset.rowCount }),
    );
  },
};
