import type { IDBPObjectStore } from 'idb';
import { at, unique } from '../core/lists';
import type { Run, Setup } from '../core/run';
import { briefsOf, type Briefs, type Cell, type Cells } from '../core/score';
import { database, existing, under, write, type Schema, type Store, type Writing } from './database';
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

/** Gathers runs under an assistant's name, and takes `others` from under theirs. */
export async function gatherRuns(assistant: string, ids: readonly string[], others: readonly string[]): Promise<void> {
  await write(['runs'], (tx) =>
    Promise.all([
      ...ids.map((id) => patchRun(tx, id, { assistant })),
      ...others.map((id) => patchRun(tx, id, { assistant: undefined })),
    ]),
  );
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

/** Part of the stored format. */
const PACKED_ROWS = 100;

export interface ScoredRow {
  row: number;
  cells: Cells;
}

export const packOf = (row: number): number => Math.floor(row / PACKED_ROWS);

/** Stores the rows of one pack in two writes, since each write has a fixed cost. */
export async function putPack(tx: Writing, runId: string, rows: ScoredRow[]): Promise<void> {
  const key: [string, number] = [runId, -1 - packOf(at(rows, 0).row)];
  const values = rows.map(({ row, cells }) => ({ row, briefs: briefsOf(cells) }));
  await Promise.all([tx.objectStore('cells').put(rows, key), tx.objectStore('values').put(values, key)]);
}

type CellStore = Pick<IDBPObjectStore<Schema, Store[], 'cells'>, 'get' | 'getAll' | 'getAllKeys'>;

const cellStore = async (): Promise<CellStore> => (await database()).transaction('cells').store;

const singlesOf = (id: string, pack: number): IDBKeyRange =>
  IDBKeyRange.bound([id, pack * PACKED_ROWS], [id, (pack + 1) * PACKED_ROWS - 1]);

const packsIn = async (store: CellStore, id: string): Promise<number[]> =>
  unique((await store.getAllKeys(under(id))).map(([, key]) => (key < 0 ? -1 - key : packOf(key)))).sort(
    (a, b) => a - b,
  );

async function rowsIn(store: CellStore, id: string, pack: number): Promise<ScoredRow[]> {
  const [packed = [], singles] = await Promise.all([store.get([id, -1 - pack]), store.getAll(singlesOf(id, pack))]);
  const latest = new Map([packed, ...singles].flat().map((one) => [one.row, one]));
  return [...latest.values()].sort((a, b) => a.row - b.row);
}

export async function cellsIn(store: CellStore, id: string, row: number): Promise<Cells | undefined> {
  const found = (await store.get([id, row])) ?? (await store.get([id, -1 - packOf(row)])) ?? [];
  return [found].flat().find((one) => one.row === row)?.cells;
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
    const stored = existing(await cellsIn(tx.objectStore('cells'), runId, row), 'run');
    const changed = { ...stored, [metric]: change(existing(stored[metric], 'score')) };
    await putCells(tx, runId, row, changed);
    return changed;
  });
  announce({ about: 'row', runId, row, briefs: briefsOf(cells) });
}

export const getCells = async (runId: string, row: number): Promise<Cells> =>
  (await cellsIn(await cellStore(), runId, row)) ?? {};

/** An entry for each of the data set's rows; an empty one where nothing has been scored. */
export async function getAllCells(runId: string, rowCount: number): Promise<Cells[]> {
  const all = Array<Cells>(rowCount).fill({});
  for (const { row, cells } of (await (await database()).getAll('cells', under(runId))).flat()) all[row] = cells;
  return all;
}

export async function getAllBriefs(runId: string, rowCount: number): Promise<Briefs[]> {
  const all = Array<Briefs>(rowCount).fill({});
  for (const { row, briefs } of (await (await database()).getAll('values', under(runId))).flat()) all[row] = briefs;
  return all;
}

/** A run's scored rows, a pack at a time. */
export async function* scoredRows(id: string): AsyncGenerator<ScoredRow> {
  for (const pack of await packsIn(await cellStore(), id)) yield* await rowsIn(await cellStore(), id, pack);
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
      for (const pack of await packsIn(tx.objectStore('cells'), id)) {
        const rows = await rowsIn(tx.objectStore('cells'), id, pack);
        await Promise.all([
          putPack(
            tx,
            id,
            rows.map(({ row, cells }) => ({ row, cells: rewrite(cells, setup) })),
          ),
          ...(['cells', 'values'] as const).map((name) => tx.objectStore(name).delete(singlesOf(id, pack))),
        ]);
        onRow?.(pack * PACKED_ROWS);
      }
      await patchRun(tx, id, { setup });
    }),
  );
  announce({ about: 'lists' });
  announce({ about: 'results', runId: id });
}
