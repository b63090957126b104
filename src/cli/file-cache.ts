import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CallCache } from '../core/ports';

/** A file for each call, moved into place whole, so that an interrupted or parallel run cannot leave half of one. */
export function fileCache(folder: string): CallCache {
  const pathOf = (key: string): string => join(folder, key.slice(0, 2), key.slice(2));
  return {
    get: (keys) =>
      Promise.resolve(
        keys
          .map(pathOf)
          .map((path): unknown => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined)),
      ),
    put(entries) {
      for (const [key, value] of entries) {
        const [path, draft] = [pathOf(key), `${pathOf(key)}.${randomUUID()}`];
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        writeFileSync(draft, JSON.stringify(value));
        renameSync(draft, path);
      }
      return Promise.resolve();
    },
  };
}
