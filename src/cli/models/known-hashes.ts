// Hashing a model takes seconds, so a file's hash is kept until the file system shows that the file has changed.
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { sha256 } from '../../core/hash';
import { hashFolder } from '../paths';
import { fileCache } from '../run/file-cache';
import { hashFile } from './download';

/** A program can set a file's time of modification back, but not its time of change. */
async function stateOf(path: string): Promise<string> {
  const { ino, size, mtimeNs, ctimeNs } = await stat(path, { bigint: true });
  return [ino, size, mtimeNs, ctimeNs].join(' ');
}

/** The file's SHA-256. It is kept outside the folder of models, which may be read-only. */
export async function knownHash(path: string): Promise<string> {
  const [cache, key, state] = [fileCache(hashFolder()), await sha256(resolve(path)), await stateOf(path)];
  const [known] = (await cache.get([key])) as ({ state: string; hash: string } | undefined)[];
  if (known?.state === state) return known.hash;
  const { sha256: hash } = await hashFile(path);
  await cache.put([[key, { state, hash }]]);
  return hash;
}
