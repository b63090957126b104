import type { Run } from '../core/run';
import type { Sample } from '../core/sample';
import type { Briefs, Cells } from '../core/score';
import { isSettled, type Evaluator } from './evaluator';
import { inOrder, rowOrder } from './order';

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
  retry: boolean;
  stopped(): boolean;
  /** Lets other work use the models between rows. */
  turn?: <T>(work: () => Promise<T>) => Promise<T>;
}

export const isComplete = (briefs: Briefs | undefined, { setup }: Pick<Run, 'setup'>, retry = false): boolean =>
  setup.metrics.every(({ id }) => isSettled(briefs?.[id], retry));

/** Computes what a run lacks, saving each cell as it finishes. True if it reached the end. */
export async function continueRun(run: Run, evaluator: Evaluator, store: ResultStore, pace: Pace): Promise<boolean> {
  const { width, retry, turn = (work) => work() } = pace;
  const briefs = await store.briefs();
  const open = rowOrder(briefs.length, run.seed)
    .slice(0, run.size)
    .filter((row) => !isComplete(briefs[row], run, retry));
  const work = async (row: number): Promise<void> => {
    const [sample, done] = await Promise.all([store.sample(row), store.cells(row)]);
    await turn(() =>
      evaluator.scoreRow(sample, {
        done,
        retry,
        stopped: () => pace.stopped(),
        save: (cells) => store.save(row, cells),
      }),
    );
  };
  const rows = inOrder(open, width, work);
  while (!pace.stopped()) if ((await rows.next()).done) return true;
  await rows.return(undefined);
  return false;
}
