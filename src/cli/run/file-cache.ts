import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { CallCache } from '../../core/ports';

const sealOf = (key: string, json: string): string => createHash('sha256').update(`${key} ${json}`).digest('hex');

/**
 * A file for each call, moved into place whole, so that an interrupted or parallel run cannot leave half of one.
 * A cache only saves time, so whatever cannot be read or written, or does not match the hash on its first line, is a miss.
 */
export function fileCache(folder: string): CallCache {
  const pathOf = (key: string): string => join(folder, key.slice(0, 2), key.slice(2));

  function read(key: string): unknown {
    try {
      const [seal, json = ''] = readFileSync(pathOf(key), 'utf8').split('\n');
      return seal === sealOf(key, json) ? (JSON.parse(json) ?? undefined) : undefined;
    } catch {
      return undefined;
    }
  }

  return {
    get: (keys) => Promise.resolve(keys.map(read)),
    async put(entries) {
      for (const [key, value] of entries) {
        const [path, draft, json] = [pathOf(key), `${pathOf(key)}.${randomUUID()}`, JSON.stringify(value ?? null)];
        try {
          mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
          writeFileSync(draft, `${sealOf(key, json)}\n${json}`);
          renameSync(draft, path);
        } catch {
          await rm(draft).catch(() => undefined);
        }
      }
    },
  };
}
