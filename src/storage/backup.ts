import type { BundleEntry } from '../core/bundle';
import { range } from '../core/lists';
import type { Dataset, Run } from '../core/run';
import { database, STORES, write } from './database';
import { getPage, listDatasets, PAGE_ROWS } from './datasets';
import { listDocuments, listQuestions } from './lab';
import { holdingRuns } from './locks';
import { announce } from './tab-messages';
import { listRubrics, listRules } from './preferences';
import { listReviewers } from './reviewers';
import { getReviews } from './reviews';
import { listRuns, scoredRows } from './runs';
import { listTestSets } from './test-sets';

/** A data set and some of its runs, read a page at a time. */
export async function* storedEntries(dataset: Dataset, runs: readonly Run[]): AsyncGenerator<BundleEntry> {
  yield { type: 'dataset', dataset };
  for (const page of range(Math.ceil(dataset.rowCount / PAGE_ROWS))) {
    for (const [index, sample] of (await getPage(dataset.id, page)).entries())
      yield { type: 'row', datasetId: dataset.id, row: page * PAGE_ROWS + index, sample };
  }
  for (const run of runs) {
    yield { type: 'run', run };
    for await (const { row, cells } of scoredRows(run.id)) yield { type: 'cells', runId: run.id, row, cells };
    for (const review of await getReviews(run.id)) yield { type: 'review', review };
  }
}

/** Everything that cannot be computed or downloaded again. */
export async function* everything(): AsyncGenerator<BundleEntry> {
  const [runs, { all, own }] = [await listRuns(), await listReviewers()];
  for (const reviewer of all) yield { type: 'reviewer', reviewer, isOwn: reviewer === own };
  for (const rubric of await listRubrics()) yield { type: 'rubric', rubric };
  for (const rule of await listRules()) yield { type: 'rule', rule };
  for (const testSet of await listTestSets()) yield { type: 'testSet', testSet };
  for (const document of await listDocuments()) yield { type: 'document', document };
  for (const [, question] of await listQuestions()) yield { type: 'question', question };
  for (const dataset of await listDatasets())
    yield* storedEntries(
      dataset,
      runs.filter(({ datasetId }) => datasetId === dataset.id),
    );
}

export async function eraseAll(): Promise<void> {
  const runIds = await (await database()).getAllKeys('runs');
  await holdingRuns(runIds, () =>
    write(STORES, (tx) => Promise.all(STORES.map((name) => tx.objectStore(name).clear()))),
  );
  for (const about of ['lists', 'lab', 'reviewers'] as const) announce({ about });
}
