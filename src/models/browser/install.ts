import { Halt } from '../../core/errors';
import type { Hasher } from '../../core/hash';
import { inTurn, sum } from '../../core/lists';
import type { FileFacts } from '../catalogue';
import { MANIFEST, type Manifest, type Transfer } from '../files';
import type { RemoteFile } from '../hub';
import { dropFile, storedFile, storeFile } from './files';

export type Wanted = Pick<RemoteFile, 'path' | 'size' | 'hash'>;

/** A model from anywhere: what it is, its files, and how to get each. */
export interface Offer {
  model: Omit<Manifest, 'files'>;
  files: Wanted[];
  get(path: string, onBytes: (loaded: number) => void): Promise<Blob>;
}

export function offerOf({ files, ...model }: Manifest, get: Offer['get']): Offer {
  return {
    model,
    get,
    files: Object.entries(files).map(([path, { size, sha256: value }]) => ({
      path,
      size,
      hash: { kind: 'sha256', value },
    })),
  };
}

async function factsIfRight(
  blob: Blob | undefined,
  { size, hash }: Wanted,
  hashOf: Hasher,
): Promise<FileFacts | undefined> {
  if (blob?.size !== size) return undefined;
  const facts = { size, sha256: await hashOf({ blob, kind: 'sha256' }) };
  return hash.value === (hash.kind === 'git' ? await hashOf({ blob, kind: 'git' }) : facts.sha256) ? facts : undefined;
}

const keptFacts = async (id: string, file: Wanted, hashOf: Hasher): Promise<FileFacts | undefined> =>
  factsIfRight(await storedFile(id, file.path), file, hashOf);

/** Checks each file and keeps it. Files that an earlier attempt finished are not fetched again. */
export async function install(
  offer: Offer,
  hashOf: Hasher,
  onProgress: (transfer: Transfer) => void,
  signal?: AbortSignal,
): Promise<void> {
  const { model, files } = offer;
  const [manifest, total] = [{ ...model, files: {} } as Manifest, sum(files.map(({ size }) => size))];
  let done = 0;
  for (const file of files) {
    let facts = await keptFacts(model.id, file, hashOf);
    if (!facts) {
      await dropFile(model.id, MANIFEST);
      const blob = await offer.get(file.path, (loaded) => onProgress({ loaded: done + loaded, total }));
      facts = await factsIfRight(blob, file, hashOf);
      if (!facts) throw new Halt(`${file.path} of ${model.id} has the wrong size or hash, and was not kept.`);
      signal?.throwIfAborted();
      await storeFile(model.id, file.path, blob);
    }
    signal?.throwIfAborted();
    manifest.files[file.path] = facts;
    onProgress({ loaded: (done += file.size), total });
  }
  await storeFile(model.id, MANIFEST, new Blob([JSON.stringify(manifest)]));
}

/** The files that are missing or changed. A model with any such file stops counting as stored. */
export async function verify(manifest: Manifest, hashOf: Hasher): Promise<string[]> {
  const { files } = offerOf(manifest, () => Promise.resolve(new Blob()));
  const damage = (
    await inTurn(files, async (file) => ((await keptFacts(manifest.id, file, hashOf)) ? [] : [file.path]))
  ).flat();
  if (damage.length) await dropFile(manifest.id, MANIFEST);
  return damage;
}

export function counted(response: Response, onBytes: (loaded: number) => void): Promise<Blob> {
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes((loaded += chunk.length));
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}
