import { at, range } from '../core/lists';
import type { Run } from '../core/run';
import type { Sample } from '../core/sample';
import type { Briefs, Cells } from '../core/score';
import { isSettled, type Evaluator } from './evaluator';
import { checkSameJudge } from './judge-identity';
import { inOrder, rowOrder } from './order';
import { Halt } from '../core/errors';
import { pause } from '../core/pause';

const BUSY_MILLISECONDS = 100;

/** One run's rows and results. */
export interface ResultStore {
  /** An entry for each of the data set's rows. */
  briefs(): Promise<Briefs[]>;
  sample(row: number): Promise<Sample>;
  cells(row: number): Promise<Cells>;
  save(row: number, cells: Cells): Promise<void>;
}

export interface Pace {
  /** How many rows to work on at once. */
  width: number;
  retry?: boolean;
  /** The file's order, for a caller that prints each row. By default the order is random, so that an early mean is fair. */
  inFileOrder?: boolean;
  /** The run pauses after the cells in hand. */
  signal?: AbortSignal;
  /** Lets other work use the models between rows. */
  withModels?: <T>(work: () => Promise<T>) => Promise<T>;
  /** Hears of each finished row, in order. */
  onRow?: (row: number, cells: Cells) => unknown;
}

export const isComplete = (briefs: Briefs | undefined, { setup }: Pick<Run, 'setup'>, retry = false): boolean =>
  setup.metrics.every(({ id }) => isSettled(briefs?.[id], retry));

/** For a run that lives only as long as its process. Its caller keeps what it wants of each row. */
export const unstoredRows = (samples: readonly Sample[]): ResultStore => ({
  briefs: () => Promise.resolve(samples.map(() => ({}))),
  sample: (row) => Promise.resolve(at(samples, row)),
  cells: () => Promise.resolve({}),
  save: () => Promise.resolve(),
});

/** The one loop of the app, the command line and the library. It computes what a run lacks, and is true if it reached the end. */
export async function continueRun(run: Run, evaluator: Evaluator, store: ResultStore, pace: Pace): Promise<boolean> {
  const { width, retry, signal, withModels = (work) => work() } = pace;
  checkSameJudge(run.models.judge, evaluator.records.judge);
  const briefs = await store.briefs();
  const order = pace.inFileOrder ? range(briefs.length) : rowOrder(briefs.length, run.seed);
  const taken = run.sample?.length === run.size ? run.sample : order.slice(0, run.size);
  const open = taken.filter((row) => !isComplete(briefs[row], run, retry));
  const stopped = (): boolean => signal?.aborted ?? false;
  const work = async (row: number): Promise<[number, Cells]> => {
    const [sample, done] = await Promise.all([store.sample(row), store.cells(row)]);
    const save = (cells: Cells): Promise<void> => store.save(row, cells);
    return [row, await withModels(() => evaluator.scoreRow(sample, { done, retry, stopped, save }))];
  };
  let rested = performance.now();
  try {
    for await (const [row, cells] of inOrder(open, width, work)) {
      // Metrics that need no model never wait, so without this a request to stop would never be heard.
      if (performance.now() - rested > BUSY_MILLISECONDS) rested = await pause(0).then(() => performance.now());
      if (stopped()) return false;
      await pace.onRow?.(row, cells);
    }
  } catch (error) {
    // Pausing cuts off the requests that a server has not answered.
    if (stopped() && error instanceof Halt) return false;
    throw error;
  }
  return true;
}
