import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import { Halt, InputError } from '../core/errors';
import type { LabDocument, LabQuestion } from '../core/lab';
import { inTurn } from '../core/lists';
import type { Rubric } from '../core/rubric';
import type { Rule } from '../core/rules';
import type { Review } from '../core/review';
import type { Reviewer } from '../core/reviewer';
import type { Dataset, Run } from '../core/run';
import type { Preview, Sample } from '../core/sample';
import type { Briefs, Cells } from '../core/score';
import type { TestSet } from '../core/test-set';
import { MIGRATIONS } from './migrations';

type Numbered = [id: string, number: number];

/** One row's, under its number. Rows that came at once are kept by the page, under -1, -2 and so on, and a single row overrules those. */
type Packed<Row> = Row | Row[];

export interface Schema extends DBSchema {
  datasets: { key: string; value: Dataset };
  /** Rows are kept a page at a time, since each write has a fixed cost. */
  pages: { key: Numbered; value: Sample[] };
  previews: { key: Numbered; value: Preview[] };
  runs: { key: string; value: Run; indexes: { dataset: string } };
  cells: { key: Numbered; value: Packed<{ row: number; cells: Cells }> };
  /** The cells without their evidence, so that a whole run opens quickly. */
  values: { key: Numbered; value: Packed<{ row: number; briefs: Briefs }> };
  reviews: { key: [run: string, row: number, metric: string]; value: Review };
  reviewers: { key: string; value: Reviewer };
  /** Reviewers' ids by their roles, and digests of the work that a file holds too. */
  settings: { key: 'own reviewer' | 'nameless reviewer' | 'copied'; value: string | string[] };
  /** Model calls, each under the data set whose text it came from. */
  calls: { key: string; value: { dataset: string; value: unknown }; indexes: { dataset: string } };
  rubrics: { key: string; value: Rubric };
  rules: { key: string; value: Rule };
  testSets: { key: string; value: TestSet };
  documents: { key: string; value: LabDocument; indexes: { name: string } };
  questions: { key: number; value: LabQuestion };
  /** Import choices, by the shape of the file. */
  mappings: { key: string; value: unknown };
}

export type Store = StoreNames<Schema>;
export type Writing = IDBPTransaction<Schema, Store[], 'readwrite'>;

export const STORES: Store[] = [
  'datasets',
  'pages',
  'previews',
  'runs',
  'cells',
  'values',
  'reviews',
  'reviewers',
  'settings',
  'calls',
  'rubrics',
  'rules',
  'testSets',
  'mappings',
  'documents',
  'questions',
];

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('chambers', MIGRATIONS.length, {
    // A step that fails leaves the database as it was.
    upgrade: (db, from, _, tx) =>
      void inTurn(MIGRATIONS.slice(from), async (step) => step(db, tx)).catch(() => tx.error ?? tx.abort()),
    // A newer version in another tab wants to upgrade.
    blocking: (_, __, event) => {
      (event.target as IDBDatabase).close();
      opening = undefined;
    },
  }).catch((error: unknown) => {
    opening = undefined;
    const isNewer = error instanceof Error && error.name === 'VersionError';
    throw isNewer ? new Halt('Your data was saved by a newer version of Chambers. Update Chambers to open it.') : error;
  }));
}

/** Every key that starts with `id`. */
export const under = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export const STORAGE_FULL =
  'The browser’s storage is full. What was saved is intact. Free some space, or delete a data set or a model, then continue.';

/** What a change was to be made to. It is refused if another tab has deleted that meanwhile. */
export function existing<T>(found: T | undefined, what: string): T {
  if (found === undefined) throw new InputError(`That ${what} has been deleted, perhaps in another tab.`);
  return found;
}

/** Makes all the changes or none. */
export async function write<T>(stores: Store[], change: (tx: Writing) => Promise<T> | T): Promise<T> {
  const tx = (await database()).transaction(stores, 'readwrite');
  try {
    return (await Promise.all([(async () => change(tx))(), tx.done]))[0];
  } catch (error) {
    const cause = tx.error ?? error;
    try {
      tx.abort();
    } catch {
      // It had ended already.
    }
    throw cause instanceof Error && cause.name === 'QuotaExceededError' ? new Halt(STORAGE_FULL) : cause;
  }
}
