import type { BundleEntry } from '../core/bundle';
import { rubricId } from '../core/rubric';
import { database, STORES, write, type Writing } from './database';
import { getSamples, listDatasets, putDataset } from './datasets';
import { listDocuments, listQuestions, putInLab } from './lab';
import { holdingRuns } from './locks';
import { announce } from './news';
import { listRubrics } from './preferences';
import { BATCH, getAllCells, getReviews, listRuns, putCells } from './runs';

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

async function addRubric(tx: Writing, { rubric }: BundleEntry & { type: 'rubric' }): Promise<void> {
  for (let copy = 1; ; copy++) {
    const named = { ...rubric, name: copy === 1 ? rubric.name : `${rubric.name} ${copy}` };
    const stored = await tx.objectStore('rubrics').get(rubricId(named));
    if (!stored) return void (await tx.objectStore('rubrics').put(named, rubricId(named)));
    if (JSON.stringify(stored) === JSON.stringify(named)) return;
  }
}

/** Adds what is not here yet, all or nothing. Nothing that is here is overwritten. */
export async function restore(entries: readonly BundleEntry[], onProgress: (share: number) => void): Promise<void> {
  await write(STORES, async (tx) => {
    await putInLab(
      tx,
      entries.flatMap((one) => (one.type === 'document' ? [one.document] : [])),
      entries.flatMap((one) => (one.type === 'question' ? [one.question] : [])),
    );
    const newRuns = new Set<string>();
    for (const entry of entries) {
      if (entry.type === 'dataset' && !(await tx.objectStore('datasets').getKey(entry.dataset.id))) {
        await putDataset(
          tx,
          entry.dataset,
          entries.flatMap((one) => (one.type === 'row' && one.datasetId === entry.dataset.id ? [one.sample] : [])),
        );
      } else if (entry.type === 'run' && !(await tx.objectStore('runs').getKey(entry.run.id))) {
        newRuns.add(await tx.objectStore('runs').add(entry.run));
      } else if (entry.type === 'review') {
        const { runId, row, metric } = entry.review;
        if (!(await tx.objectStore('reviews').getKey([runId, row, metric])))
          await tx.objectStore('reviews').add(entry.review);
      } else if (entry.type === 'rubric') await addRubric(tx, entry);
    }
    const scored = entries.flatMap((one) => (one.type === 'cells' && newRuns.has(one.runId) ? [one] : []));
    for (let from = 0; from < scored.length; from += BATCH) {
      onProgress(from / scored.length);
      await Promise.all(
        scored.slice(from, from + BATCH).map(({ runId, row, cells }) => putCells(tx, runId, row, cells)),
      );
    }
  });
  announce({ about: 'lists' });
}

export async function eraseAll(): Promise<void> {
  const runIds = await (await database()).getAllKeys('runs');
  await holdingRuns(runIds, () =>
    write(STORES, (tx) => Promise.all(STORES.map((name) => tx.objectStore(name).clear()))),
  );
  announce({ about: 'lists' });
}
