import type { CallCache } from '../core/ports';
import { database, write, type Writing } from './database';

/** Any data set's calls are found; new ones are kept under `dataset`, and go when it does. */
export function storedCalls(dataset: string): CallCache {
  return {
    async get(keys) {
      const { store } = (await database()).transaction('calls');
      return Promise.all(keys.map(async (key) => (await store.get(key))?.value));
    },
    async put(entries) {
      await write(['calls'], (tx) =>
        Promise.all(entries.map(([key, value]) => tx.objectStore('calls').put({ dataset, value }, key))),
      );
    },
  };
}

export async function dropCalls(tx: Writing, dataset: string): Promise<void> {
  const calls = tx.objectStore('calls');
  await Promise.all((await calls.index('dataset').getAllKeys(dataset)).map((key) => calls.delete(key)));
}
