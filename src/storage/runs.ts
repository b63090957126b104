import type { Run, Setup } from '../core/run';
import { briefsOf, type Briefs, type Cell, type Cells } from '../core/score';
import { database, existing, under, write, type Writing } from './database';
import { holdingRuns } from './locks';
import { announce } from './tab-messages';

export const listRuns = async (): Promise<Run[]> =>
  (await (await database()).getAll('runs')).sort((a, b) => b.createdAt - a.createdAt);

export const getRun = async (id: string): Promise<Run | undefined> => (await database()).get('runs', id);

/** A name that another run has gets a number after it. */
async function freeName(tx: Writing, wanted: string): Promise<string> {
  const taken = (await tx.objectStore('runs').getAll()).map(({ name }) => name);
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} (${number})`;
  return name;
}

export async function saveRun(run: Run): Promise<void> {
  await write(['datasets', 'runs'], async (tx) => {
    existing(await tx.objectStore('datasets').getKey(run.datasetId), 'data set');
    await tx.objectStore('runs').add({ ...run, name: await freeName(tx, run.name) });
  });
  announce({ about: 'lists' });
}

export const existingRun = async (tx: Writing, id: string): Promise<Run> =>
  existing(await tx.objectStore('runs').get(id), 'run');

async function patchRun(tx: Writing, id: string, change: Partial<Run>): Promise<void> {
  await tx.objectStore('runs').put({ ...(await existingRun(tx, id)), ...change });
}

export async function updateRun(id: string, change: Partial<Run>): Promise<void> {
  await write(['runs'], (tx) => patchRun(tx, id, change));
  announce({ about: 'lists' });
}

/** Makes a trial take more rows, perhaps under another name. */
export async function widenRun(id: string, size: number, name?: string): Promise<void> {
  await write(['runs'], async (tx) => patchRun(tx, id, { size, ...(name && { name: await freeName(tx, name) }) }));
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
  await write(['runs', 'cells', 'values'], (tx) =>
    Promise.all([existingRun(tx, runId), putCells(tx, runId, row, cells)]),
  );
  announce({ about: 'row', runId, row, briefs: briefsOf(cells) });
}

/** Changes one cell as it is now, which may not be as it was when the caller read it. */
export async function changeCell(
  runId: string,
  row: number,
  metric: string,
  change: (cell: Cell) => Cell,
): Promise<void> {
  const cells = await write(['cells', 'values'], async (tx) => {
    const { cells: stored } = existing(await tx.objectStore('cells').get([runId, row]), 'run');
    const changed = { ...stored, [metric]: change(existing(stored[metric], 'score')) };
    await putCells(tx, runId, row, changed);
    return changed;
  });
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
export const ROWS_PER_WRITE = 500;

/** A run's scored rows, a batch at a time. */
export async function* scoredRows(id: string): AsyncGenerator<{ row: number; cells: Cells }> {
  for (let from = 0; ;) {
    const batch = await (await database()).getAll('cells', IDBKeyRange.bound([id, from], [id, []]), ROWS_PER_WRITE);
    yield* batch;
    if (batch.length < ROWS_PER_WRITE) return;
    from = (batch.at(-1)?.row ?? 0) + 1;
  }
}

/** Changes a run's set-up and rewrites its cells, all or nothing. */
export async function rewriteRun(
  id: string,
  change: (setup: Setup) => Setup,
  rewrite: (cells: Cells, setup: Setup) => Cells,
  onRow?: (row: number) => void,
): Promise<void> {
  await holdingRuns([id], () =>
    write(['runs', 'cells', 'values'], async (tx) => {
      const setup = change((await existingRun(tx, id)).setup);
      for (let from = 0; ;) {
        const batch = await tx.objectStore('cells').getAll(IDBKeyRange.bound([id, from], [id, []]), ROWS_PER_WRITE);
        if (!batch.length) break;
        await Promise.all(batch.map(({ row, cells }) => putCells(tx, id, row, rewrite(cells, setup))));
        from = (batch.at(-1)?.row ?? 0) + 1;
        onRow?.(from);
      }
      await patchRun(tx, id, { setup });
    }),
  );
  announce({ about: 'lists' });
  announce({ about: 'results', runId: id });
}
