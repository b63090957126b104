import type { IDBPDatabase, IDBPTransaction } from 'idb';
import { migratedHandout, migratedReview, type HandoutByName, type ReviewByNames } from '../core/review-migration';
import type { Reviewer } from '../core/reviewer';
import type { Schema, Store } from './database';

type Upgrading = IDBPTransaction<Schema, Store[], 'versionchange'>;

async function giveReviewersIds(db: IDBPDatabase<Schema>, tx: Upgrading): Promise<void> {
  db.createObjectStore('reviewers', { keyPath: 'id' });
  db.createObjectStore('settings');
  // Its id is this browser's own, since the nameless reviewers of two browsers are two people.
  const nameless: Reviewer = { id: crypto.randomUUID(), name: '', namedAt: 0, otherIds: [] };
  const found = new Map<string, Reviewer>();
  const asOne = (reviewer: Reviewer): Reviewer =>
    found.get(reviewer.id) ?? (found.set(reviewer.id, reviewer), reviewer);
  for (const old of await tx.objectStore('reviews').getAll()) {
    const review = migratedReview(old as unknown as ReviewByNames, nameless);
    const opinions = review.opinions.map((opinion) => ({ ...opinion, reviewer: asOne(opinion.reviewer) }));
    await tx.objectStore('reviews').put({ ...review, opinions });
  }
  for (const run of await tx.objectStore('runs').getAll()) {
    if (!run.handout) continue;
    const handout = migratedHandout(run.handout as unknown as HandoutByName);
    asOne(handout.reviewer);
    await tx.objectStore('runs').put({ ...run, handout });
  }
  for (const reviewer of found.values()) await tx.objectStore('reviewers').put(reviewer);
  if (found.has(nameless.id))
    for (const role of ['own reviewer', 'nameless reviewer'] as const)
      await tx.objectStore('settings').put(nameless.id, role);
}

/** Step n takes the database from version n to n + 1. A step that has been released never changes. */
export const MIGRATIONS: ((db: IDBPDatabase<Schema>, tx: Upgrading) => unknown)[] = [
  (db) => {
    db.createObjectStore('datasets', { keyPath: 'id' });
    db.createObjectStore('runs', { keyPath: 'id' }).createIndex('dataset', 'datasetId');
    db.createObjectStore('reviews', { keyPath: ['runId', 'row', 'metric'] });
    db.createObjectStore('documents', { keyPath: 'sha256' }).createIndex('name', 'name');
    db.createObjectStore('questions', { autoIncrement: true });
    db.createObjectStore('calls').createIndex('dataset', 'dataset');
    for (const name of ['pages', 'previews', 'cells', 'values', 'rubrics', 'mappings'] as const)
      db.createObjectStore(name);
  },
  (db) => db.createObjectStore('rules', { keyPath: 'id' }),
  (db, tx) => {
    db.createObjectStore('testSets', { keyPath: 'id' });
    return giveReviewersIds(db, tx);
  },
];
