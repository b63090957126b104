import { Halt } from '../../core/errors';
import { inTurn, sum, unique } from '../../core/lists';
import { MANIFEST, parseManifest, type Manifest, type ModelFiles } from '../files';

/** The app's own updates never touch this cache. */
const CACHE = 'chambers-models';
/** Cache keys must be addresses. This one is never contacted. */
const ROOT = 'https://models.invalid/';
const keyOf = (id: string, path: string): string => `${ROOT}${id}/${path}`;

/** The files that the cache refused, as it does in a private window. The page hands them to its worker with each call. */
export const filesInMemory = new Map<string, Blob>();

export function adoptFilesInMemory(files: ReadonlyMap<string, Blob>): void {
  filesInMemory.clear();
  for (const [key, blob] of files) filesInMemory.set(key, blob);
}

export async function storedFile(id: string, path: string): Promise<Blob | undefined> {
  return filesInMemory.get(keyOf(id, path)) ?? (await (await caches.open(CACHE)).match(keyOf(id, path)))?.blob();
}

export async function storeFile(id: string, path: string, content: Blob): Promise<void> {
  const key = keyOf(id, path);
  filesInMemory.delete(key);
  await (await caches.open(CACHE)).put(key, new Response(content)).catch(() => filesInMemory.set(key, content));
}

export async function dropFile(id: string, path: string): Promise<void> {
  filesInMemory.delete(keyOf(id, path));
  await (await caches.open(CACHE)).delete(keyOf(id, path));
}

async function storedKeys(): Promise<[id: string, path: string][]> {
  const requests = await (await caches.open(CACHE)).keys();
  return unique([...requests.map(({ url }) => url), ...filesInMemory.keys()])
    .map((url) => url.slice(ROOT.length).split('/'))
    .map(([id = '', ...path]) => [id, path.join('/')]);
}

/** Without an id, every model. */
export async function dropModel(id?: string): Promise<void> {
  for (const [model, path] of await storedKeys()) if (!id || model === id) await dropFile(model, path);
}

/** What is really there of a model. */
export interface Holding {
  id: string;
  bytes: number;
  /** Present if the model is whole. */
  manifest?: Manifest;
  /** The files that its manifest lists, and that are gone or cut. */
  lost: string[];
  isInMemory: boolean;
}

async function holdingOf(id: string): Promise<Holding> {
  const paths = (await storedKeys()).flatMap(([model, path]) => (model === id && path !== MANIFEST ? [path] : []));
  const sizes = new Map(await inTurn(paths, async (path) => [path, (await storedFile(id, path))?.size ?? 0] as const));
  const stated = parseManifest((await (await storedFile(id, MANIFEST))?.text()) ?? '');
  const lost = Object.entries(stated?.files ?? {}).flatMap(([path, { size }]) =>
    sizes.get(path) === size ? [] : [path],
  );
  return {
    id,
    bytes: sum([...sizes.values()]),
    manifest: lost.length ? undefined : stated,
    lost,
    isInMemory: [MANIFEST, ...paths].some((path) => filesInMemory.has(keyOf(id, path))),
  };
}

export const holdings = async (): Promise<Holding[]> =>
  inTurn(unique((await storedKeys()).map(([id]) => id)), holdingOf);

/** Models in the browser's cache. `base` is the address of the app's folder. */
export function browserFiles(base: string): ModelFiles {
  return {
    manifest: async (id) => (await holdingOf(id)).manifest,
    async read(id, path) {
      const blob = await storedFile(id, path);
      if (!blob) throw new Halt(`The model ${id} has lost its file ${path}. Get it again on the Models screen.`);
      return new Uint8Array(await blob.arrayBuffer());
    },
    async asset(path) {
      const response = await fetch(new URL(path, base));
      if (!response.ok) throw new Halt(`The app's file ${path} is missing.`);
      return new Uint8Array(await response.arrayBuffer());
    },
  };
}
