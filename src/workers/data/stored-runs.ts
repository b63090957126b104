import { hasIdColumn, sharedRows } from '../../analysis/compare';
import { count } from '../../analysis/wording';
import type { BundleEntry, Merged } from '../../core/bundle';
import { InputError } from '../../core/errors';
import { at } from '../../core/lists';
import type { Dataset, MetricChoice, Run } from '../../core/run';
import { rescored } from '../../evaluation/cells';
import { withDocuments } from '../../evaluation/plan';
import { writeBundle } from '../../export/bundle';
import { writeReport, type ReportOptions } from '../../export/report';
import { exportTable, type Results, type TableFormat } from '../../export/tables';
import { openBundle } from '../../import/saved/bundle';
import { describeDataset } from '../../import/dataset';
import { everything, storedEntries } from '../../storage/backup';
import { FileCopy } from '../../storage/copies';
import { getDataset, getSamples, saveDataset } from '../../storage/datasets';
import { merge } from '../../storage/merge';
import { getReviews } from '../../storage/reviews';
import { getAllCells, getRun, listRuns, rewriteRun, updateRun } from '../../storage/runs';
import type { Report } from '../bridge';

export async function runWithDataset(runId: string): Promise<{ run: Run; dataset: Dataset }> {
  const run = await getRun(runId);
  const dataset = run && (await getDataset(run.datasetId));
  if (!run || !dataset) throw new InputError('That run has been deleted.');
  return { run, dataset };
}

export async function resultsOf(runId: string): Promise<Results> {
  const { run, dataset } = await runWithDataset(runId);
  const [samples, cells] = [await getSamples(dataset.id), await getAllCells(runId, dataset.rowCount)];
  return {
    run,
    dataset,
    rows: samples.map((sample, row) => ({ sample, cells: at(cells, row) })),
    reviews: await getReviews(runId),
  };
}

/** Writes a bundle, and notes that what it holds has a copy now. */
async function copyOf(entries: AsyncIterable<BundleEntry>): Promise<Blob> {
  const copy = new FileCopy();
  async function* followed(): AsyncGenerator<BundleEntry> {
    for await (const entry of entries) yield copy.holds(entry);
  }
  const file = await writeBundle(followed());
  await copy.record();
  return file;
}

export const storedRuns = {
  table: async ({ runId, format }: { runId: string; format: TableFormat }): Promise<Blob> =>
    exportTable(await resultsOf(runId), format),
  report: async ({ runId, ...options }: { runId: string } & ReportOptions): Promise<Blob> =>
    writeReport(await resultsOf(runId), options),
  async bundle(runId: string): Promise<Blob> {
    const { run, dataset } = await runWithDataset(runId);
    return copyOf(storedEntries(dataset, [run]));
  },
  backup: (): Promise<Blob> => copyOf(everything()),

  async restore(file: Blob, report: Report): Promise<Merged> {
    report({ stage: 'Checking the bundle' });
    const bundle = await openBundle(file, (done) => report({ stage: `Checking the bundle: ${count(done)} entries` }));
    const stage = 'Saving what it holds';
    report({ stage });
    const copy = new FileCopy();
    function* entries(): Generator<BundleEntry> {
      for (const entry of bundle.entries()) yield copy.holds(entry);
    }
    const merged = await merge({ ...bundle, entries }, (share) => report({ stage, share }));
    await copy.record();
    return merged;
  },

  /** Stores those of the demo's runs that are not here, and gives the ids of all. The others stay as the user left them. */
  async openDemo(file: Blob): Promise<string[]> {
    const [bundle, stored] = [await openBundle(file), new Set((await listRuns()).map(({ id }) => id))];
    const isMissing = (entry: BundleEntry): boolean =>
      !stored.has(entry.type === 'run' ? entry.run.id : entry.type === 'cells' ? entry.runId : '');
    const runIds = bundle.runIds.filter((id) => !stored.has(id));
    if (runIds.length)
      await merge({ ...bundle, runIds, entries: () => [...bundle.entries()].filter(isMissing) }, () => undefined);
    return bundle.runIds;
  },

  /** `options` holds, by metric id, only those that are to change. */
  async rescore(
    { runId, options }: { runId: string; options: Record<string, MetricChoice['options']> },
    report: Report,
  ): Promise<void> {
    const { dataset } = await runWithDataset(runId);
    await rewriteRun(
      runId,
      (setup) => ({
        ...setup,
        metrics: setup.metrics.map((choice) => ({ ...choice, options: { ...choice.options, ...options[choice.id] } })),
      }),
      rescored,
      (row) => report({ stage: 'Recomputing', share: row / dataset.rowCount }),
    );
  },

  /** Gives a run the user's documents. What it had found in earlier ones is dropped, so it has cells to compute. */
  async useDocuments({ runId, documents }: { runId: string; documents: string[] }): Promise<void> {
    const { dataset } = await runWithDataset(runId);
    await rewriteRun(
      runId,
      (setup) => withDocuments(setup, dataset, documents),
      (cells) => Object.fromEntries(Object.entries(cells).filter(([id]) => id !== 'document_coverage')),
    );
    await updateRun(runId, { state: 'paused' });
  },

  /** A data set of the rows that two runs share, with one's answers as A and the other's as B. */
  async versus(ids: [string, string]): Promise<Dataset> {
    const [a, b] = [await runWithDataset(ids[0]), await runWithDataset(ids[1])];
    const [first, second] = [await getSamples(a.dataset.id), await getSamples(b.dataset.id)];
    const samples = sharedRows(
      first,
      second,
      [a, b].every(({ dataset }) => hasIdColumn(dataset)),
    ).map(([row, other]) => {
      const { id, question, answer, reference, extra } = at(first, row);
      return { id, question, answer, answer_b: at(second, other).answer, reference, extra };
    });
    const name = `${a.run.name} (A) against ${b.run.name} (B)`;
    const dataset = {
      ...(await describeDataset(new Blob([JSON.stringify(samples)]), name, { samples, mapping: {} })),
      name,
      versus: ids,
      copies: [a.dataset.id, b.dataset.id],
    };
    await saveDataset(dataset, samples);
    return dataset;
  },
};
