import type { BundleEntry } from '../core/bundle';
import { database, STORES, write } from './database';
import { getSamples, listDatasets } from './datasets';
import { listDocuments, listQuestions } from './lab';
import { holdingRuns } from './locks';
import { announce } from './news';
import { listRubrics } from './preferences';
import { getReviews } from './reviews';
import { getAllCells, listRuns } from './runs';

/** Everything that cannot be computed or downloaded again. */
export async function* everything(): AsyncGenerator<BundleEntry> {
  const runs = await listRuns();
  for (const rubric of await listRubrics()) yield { type: 'rubric', rubric };
  for (const document of await listDocuments()) yield { type: 'document', document };
  for (const [, question] of await listQuestions()) yield { type: 'question', question };
  for (const dataset of await listDatasets()) {
    yield { type: 'dataset', dataset };
    for (const [row, sample] of (await getSamples(dataset.id)).entries())
      yield { type: 'row', datasetId: dataset.id, row, sample };
    for (const run of runs.filter(({ datasetId }) => datasetId === dataset.id)) {
      yield { type: 'run', run };
      for (const [row, cells] of (await getAllCells(run.id, dataset.rowCount)).entries()) {
        if (Object.keys(cells).length) yield { type: 'cells', runId: run.id, row, cells };
      }
      for (const review of await getReviews(run.id)) yield { type: 'review', review };
    }
  }
}

export async function eraseAll(): Promise<void> {
  const runIds = await (await database()).getAllKeys('runs');
  await holdingRuns(runIds, () =>
    write(STORES, (tx) => Promise.all(STORES.map((name) => tx.objectStore(name).clear()))),
  );
  for (const about of ['lists', 'lab'] as const) announce({ about });
}
