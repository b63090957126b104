import { AsyncLocalStorage } from 'node:async_hooks';
import { checksOf, type Cause, type RowVerdict } from '../../analysis/verdict';
import { Halt, InputError } from '../../core/errors';
import { at } from '../../core/lists';
import type { CheckerName } from '../../core/ports';
import { parseProfile } from '../../core/profile';
import { queueOf } from '../../core/queue';
import { parseRubric } from '../../core/rubric';
import type { Sample } from '../../core/sample';
import { scoresOf, type Score } from '../../core/score';
import { writeBundle, entriesOf } from '../../export/bundle';
import { outcomeRecord, type ResultRow } from '../../export/tables';
import { describeDataset } from '../../import/dataset';
import { readRecords } from '../../import/records';
import { checkedRules } from '../../import/saved/settings';
import type { Interval } from '../../stats/intervals';
import { NodeModels } from '../run/node-models';
import { scoreDataset } from '../run/score-dataset';
import { settingsFor, setupOf, type Settings } from '../run/settings';
import { checkKeys } from './known-settings';

/** The fields of a row. An `interface` of your own fits this. */
type RowFields = Omit<Sample, 'id' | 'extra' | 'reference'> & { id?: string; reference?: string | string[] };

/** A row to score. Its keys are read as a file's columns are, so other tools' names for the fields work too. */
export type Row = RowFields & { [column: string]: unknown };

type Rows = readonly (Row | RowFields)[];

/** What `evaluate` gives. */
export interface Evaluation {
  /** In the order in which they were given. */
  rows: {
    id: string;
    verdict: RowVerdict;
    /** Null unless the row is flagged or declines. */
    cause: Cause | null;
    /** Set where the cause is `unknown`, but is one of these. Give `documents` to tell which. */
    possible_causes?: Cause[];
    /** The ids of the checks that flag it. */
    flagged_by: string[];
    /** By metric id. */
    scores: Record<string, Score>;
  }[];
  /** By metric id. `interval` is the mean's 95% interval. There is no mean where nothing was scored. */
  summary: Record<
    string,
    { mean?: number; interval?: Interval; scored: number; flagged: number; skipped: number; failed: number }
  >;
  /** The trained model that checked the claims, if one did. */
  checker?: CheckerName;
  /** What to know before trusting the scores, such as that the checker does not suit the rows. */
  warnings: string[];
  /** The run with its rows, as the bytes of a `.chambers` file that the app opens. */
  bundle(): Promise<Uint8Array>;
}

async function evaluateWith(models: NodeModels, rows: Rows, given: Settings): Promise<Evaluation> {
  if (!Array.isArray(rows)) throw new InputError('Give the rows as a list. To score a file, read it with readRows.');
  checkKeys(given);
  const read = readRecords(rows);
  const dataset = await describeDataset(new Blob(), 'rows', read);
  const settings = settingsFor(dataset, given);
  const setup = setupOf({
    ...settings,
    profile: settings.profile && (await parseProfile(settings.profile)),
    rules: await checkedRules(settings.rules ?? []),
    rubrics: settings.rubrics?.map(parseRubric),
  });
  const [scored, warnings]: [ResultRow[], string[]] = [[], []];
  const listeners: Parameters<typeof scoreDataset>[3] = {
    onWarning: (warning) => warnings.push(warning),
    onRow: (row, cells) => scored.push({ sample: at(read.samples, row), cells }),
  };
  const { run, summaries } = await scoreDataset({ dataset, samples: read.samples }, setup, settings, listeners, models);
  settings.signal?.throwIfAborted();
  if (run.fault) throw new Halt(run.fault);

  async function bundle(): Promise<Uint8Array> {
    // There was no file to take a hash of, so the rows stand in for one.
    const { file } = await describeDataset(new Blob(read.samples.map((one) => JSON.stringify(one))), 'rows', read);
    const results = { dataset: { ...dataset, file }, run: { ...run, dataHash: file.sha256 }, rows: scored };
    return new Uint8Array(await (await writeBundle(entriesOf(results))).arrayBuffer());
  }
  const checks = checksOf(run.setup);
  const evaluation = {
    rows: scored.map(({ sample, cells }) => ({
      id: sample.id,
      ...outcomeRecord(cells, checks),
      scores: scoresOf(cells),
    })),
    summary: Object.fromEntries(
      summaries.map(({ metric, mean, interval, scored, flagged, skipped, failed }) => [
        metric.id,
        { mean, interval, scored, flagged, skipped, failed },
      ]),
    ),
    checker: run.setup.checker,
    warnings,
  };
  // Not enumerable, so that a result stays plain data that can be cloned and compared.
  return Object.defineProperty(evaluation, 'bundle', { value: bundle }) as Evaluation;
}

/** Keeps models in memory between calls. */
export interface Session {
  /** As `evaluate`, with the session's settings under these. Calls run one after another. */
  evaluate(rows: Rows, settings?: Partial<Settings>): Promise<Evaluation>;
  /** Waits for the calls under way, and frees the models' memory. The session takes no call after this. */
  dispose(): Promise<void>;
}

/** The sessions' calls from within which the running code was reached. */
const callsAbove = new AsyncLocalStorage<object[]>();

/** Opens a session, which loads each model at its first use and keeps it until `dispose`. */
export function createSession(shared: Partial<Settings> = {}): Session {
  const [models, inQueue] = [new NodeModels(), queueOf(1)];
  let isDisposed = false;
  let running: object | undefined;

  /** Work that is asked for by the call under way would wait for that call, and so for itself. */
  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const callers = callsAbove.getStore() ?? [];
    if (running && callers.includes(running))
      throw new InputError(
        'A metric cannot use the session that is running it. Use the models that its function is given, or another session.',
      );
    return inQueue(() => callsAbove.run([...callers, (running = {})], work).finally(() => (running = undefined)));
  }

  return {
    async evaluate(rows, settings) {
      if (isDisposed) throw new InputError('This session has been disposed of. Create another.');
      return inTurn(() => evaluateWith(models, rows, { ...shared, ...settings }));
    },
    async dispose() {
      const freed = inTurn(() => models.dispose());
      isDisposed = true;
      return freed;
    },
  };
}

/**
 * Scores rows as `chambers eval` does. Models are downloaded on first use, unless `settings.models` is given.
 * It loads its models and frees them again, so use `createSession` for many calls.
 */
export function evaluate(rows: Rows, settings: Settings = {}): Promise<Evaluation> {
  const session = createSession();
  return session.evaluate(rows, settings).finally(session.dispose);
}
