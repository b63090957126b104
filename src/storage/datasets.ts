import { at, unique } from '../core/lists';
import type { Dataset } from '../core/run';
import { previewOf, type Preview, type Sample } from '../core/sample';
import { dropCalls } from './calls';
import { database, existing, STORES, under, write, type Writing } from './database';
import { holdingRuns } from './locks';
import { announce } from './tab-messages';
import { removeRun } from './runs';

/** Part of the stored format. */
export const PAGE_ROWS = 100;

export function putPage(tx: Writing, datasetId: string, number: number, page: Sample[]): Promise<unknown> {
  const key: [string, number] = [datasetId, number];
  return Promise.all([
    tx.objectStore('pages').put(page, key),
    tx.objectStore('previews').put(page.map(previewOf), key),
  ]);
}

async function putDataset(
  tx: Writing,
  dataset: Dataset,
  samples: readonly Sample[],
  onProgress?: (share: number) => void,
): Promise<void> {
  const written: Promise<unknown>[] = [];
  for (let from = 0; from < samples.length; from += PAGE_ROWS) {
    const writes = putPage(tx, dataset.id, from / PAGE_ROWS, samples.slice(from, from + PAGE_ROWS));
    writes.catch(() => undefined);
    written.push(writes);
    // Waiting for an earlier page bounds the memory that pending writes hold, and leaves the database busy meanwhile.
    if (written.length % 20 === 0) await written.at(-10)?.then(() => onProgress?.(from / samples.length));
  }
  await tx.objectStore('datasets').put(dataset);
}

export async function saveDataset(
  dataset: Dataset,
  samples: readonly Sample[],
  onProgress?: (share: number) => void,
): Promise<void> {
  await write(['datasets', 'pages', 'previews'], async (tx) => {
    for (const copied of dataset.copies ?? []) existing(await tx.objectStore('datasets').getKey(copied), 'data set');
    await putDataset(tx, dataset, samples, onProgress);
  });
  announce({ about: 'lists' });
}

export const listDatasets = async (): Promise<Dataset[]> =>
  (await (await database()).getAll('datasets')).sort((a, b) => b.createdAt - a.createdAt);

export const getDataset = async (id: string): Promise<Dataset | undefined> => (await database()).get('datasets', id);

export const getPage = async (id: string, number: number): Promise<Sample[]> =>
  existing(await (await database()).get('pages', [id, number]), 'data set');

export const getSample = async (id: string, row: number): Promise<Sample> =>
  at(await getPage(id, Math.floor(row / PAGE_ROWS)), row % PAGE_ROWS);

export async function getSamplesAt(id: string, rows: readonly number[]): Promise<Sample[]> {
  const pageOf = (row: number): number => Math.floor(row / PAGE_ROWS);
  const pages = new Map(
    await Promise.all(unique(rows.map(pageOf)).map(async (page) => [page, await getPage(id, page)] as const)),
  );
  return rows.map((row) => at(pages.get(pageOf(row)) ?? [], row % PAGE_ROWS));
}

export const getSamples = async (id: string): Promise<Sample[]> =>
  (await (await database()).getAll('pages', under(id))).flat();

export const getPreviews = async (id: string): Promise<Preview[]> =>
  (await (await database()).getAll('previews', under(id))).flat();

export async function renameDataset(id: string, name: string): Promise<void> {
  await write(['datasets'], async (tx) => {
    const dataset = existing(await tx.objectStore('datasets').get(id), 'data set');
    await tx.objectStore('datasets').put({ ...dataset, name });
  });
  announce({ about: 'lists' });
}

/** Deletes its rows, its runs and their reviews, the model calls that came from its text, and data sets that copy it. */
export async function deleteDataset(id: string): Promise<void> {
  for (const other of await listDatasets()) if (other.copies?.includes(id)) await deleteDataset(other.id);
  const runIds = await (await database()).getAllKeysFromIndex('runs', 'dataset', id);
  await holdingRuns(runIds, () =>
    write(STORES, async (tx) => {
      // Another tab may have added a run since the list was read.
      const latest = await tx.objectStore('runs').index('dataset').getAllKeys(id);
      await Promise.all([
        ...latest.map((runId) => removeRun(tx, runId)),
        dropCalls(tx, id),
        tx.objectStore('pages').delete(under(id)),
        tx.objectStore('previews').delete(under(id)),
        tx.objectStore('datasets').delete(id),
      ]);
    }),
  );
  announce({ about: 'lists' });
}
