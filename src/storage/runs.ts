import type { Review, Run, Setup } from '../core/run';
import { briefsOf, type Briefs, type Cells } from '../core/score';
import { database, under, write, type Writing } from './database';
import { holdingRuns } from './locks';
import { announce } from './news';

export const listRuns = async (): Promise<Run[]> =>
  (await (await database()).getAll('runs')).sort((a, b) => b.createdAt - a.createdAt);

export const getRun = async (id: string): Promise<Run | undefined> => (await database()).get('runs', id);

export async function saveRun(run: Run): Promise<void> {
  await write(['runs'], (tx) => tx.objectStore('runs').add(run));
  announce({ about: 'lists' });
}

async function patchRun(tx: Writing, id: string, change: Partial<Run>): Promise<void> {
  const run = await tx.objectStore('runs').get(id);
  if (run) await tx.objectStore('runs').put({ ...run, ...change });
}

export async function updateRun(id: string, change: Partial<Run>): Promise<void> {
  await write(['runs'], (tx) => patchRun(tx, id, change));
  announce({ about: 'lists' });
}

export async function removeRun(tx: Writing, id: string): Promise<void> {
  await Promise.all([
    tx.objectStore('runs').delete(id),
    ...(['cells', 'values', 'reviews'] as const).map((name) => tx.objectStore(name).delete(under(id))),
  ]);
}

export async function deleteRun(id: string): Promise<void> {
  await holdingRuns([id], () => write(['runs', 'cells', 'values', 'reviews'], (tx) => removeRun(tx, id)));
  announce({ about: 'lists' });
}

export async function putCells(tx: Writing, runId: string, row: number, cells: Cells): Promise<void> {
  await Promise.all([
    tx.objectStore('cells').put({ row, cells }, [runId, row]),
    tx.objectStore('values').put({ row, briefs: briefsOf(cells) }, [runId, row]),
  ]);
}

export async function saveCells(runId: string, row: number, cells: Cells): Promise<void> {
  await write(['cells', 'values'], (tx) => putCells(tx, runId, row, cells));
  announce({ about: 'row', runId, row, briefs: briefsOf(cells) });
}

export const getCells = async (runId: string, row: number): Promise<Cells> =>
  (await (await database()).get('cells', [runId, row]))?.cells ?? {};

/** An entry for each of the data set's rows; an empty one where nothing has been scored. */
export async function getAllCells(runId: string, rowCount: number): Promise<Cells[]> {
  const all = Array<Cells>(rowCount).fill({});
  for (const { row, cells } of await (await database()).getAll('cells', under(runId))) all[row] = cells;
  return all;
}

export async function getAllBriefs(runId: string, rowCount: number): Promise<Briefs[]> {
  const all = Array<Briefs>(rowCount).fill({});
  for (const { row, briefs } of await (await database()).getAll('values', under(runId))) all[row] = briefs;
  return all;
}

/** Rows whose cells are written together, since waiting for each write takes longer than the write. */
export const BATCH = 500;

/** Gives a run another set-up and rewrites its cells, all or nothing. */
export async function rewriteRun(
  id: string,
  setup: Setup,
  rewrite: (cells: Cells) => Cells,
  onRow?: (row: number) => void,
): Promise<void> {
  await holdingRuns([id], () =>
    write(['runs', 'cells', 'values'], async (tx) => {
      for (let from = 0; ;) {
        const batch = await tx.objectStore('cells').getAll(IDBKeyRange.bound([id, from], [id, []]), BATCH);
        if (!batch.length) break;
        await Promise.all(batch.map(({ row, cells }) => putCells(tx, id, row, rewrite(cells))));
        from = (batch.at(-1)?.row ?? 0) + 1;
        onRow?.(from);
      }
      await patchRun(tx, id, { setup });
    }),
  );
  announce({ about: 'lists' });
  announce({ about: 'results', runId: id });
}

export const getReviews = async (runId: string): Promise<Review[]> =>
  (await database()).getAll('reviews', under(runId));

export async function saveReview(review: Review): Promise<void> {
  await write(['reviews'], (tx) => tx.objectStore('reviews').put(review));
}
