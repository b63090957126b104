import { Halt } from '../../core/errors';
import { inTurn } from '../../core/lists';
import { MANIFEST, type Manifest, type ModelFiles } from '../files';

/** The app's own updates never touch this cache. */
const CACHE = 'chambers-models';
/** Cache keys must be addresses. This one is never contacted. */
const ROOT = 'https://models.invalid/';

const keyOf = (id: string, path: string): string => `${ROOT}${id}/${path}`;

export async function storedFile(id: string, path: string): Promise<Response | undefined> {
  return (await caches.open(CACHE)).match(keyOf(id, path));
}

export async function storeFile(id: string, path: string, content: Blob | string): Promise<void> {
  await (await caches.open(CACHE)).put(keyOf(id, path), new Response(content)).catch((error: unknown) => {
    const isFull = error instanceof Error && error.name === 'QuotaExceededError';
    throw isFull ? new Halt(`The browser has no room for ${id}. Free some space, or leave private browsing.`) : error;
  });
}

export async function dropFile(id: string, path: string): Promise<void> {
  await (await caches.open(CACHE)).delete(keyOf(id, path));
}

async function storedKeys(): Promise<[id: string, path: string][]> {
  const requests = await (await caches.open(CACHE)).keys();
  return requests.map(({ url }) => url.slice(ROOT.length).split('/')).map(([id = '', ...path]) => [id, path.join('/')]);
}

/** Without an id, every model. The manifest goes first, so that half a model never counts as whole. */
export async function dropModel(id?: string): Promise<void> {
  if (id) await dropFile(id, MANIFEST);
  for (const [model, path] of await storedKeys()) if (!id || model === id) await dropFile(model, path);
}

/** Models in the browser's cache. `base` is the address of the app's folder. */
export function browserFiles(base: string): ModelFiles {
  return {
    manifest: async (id) => (await (await storedFile(id, MANIFEST))?.json()) as Manifest | undefined,
    async read(id, path) {
      const response = await storedFile(id, path);
      if (!response) throw new Halt(`The model ${id} has lost its file ${path}. Verify it on the Models screen.`);
      return new Uint8Array(await response.arrayBuffer());
    },
    async asset(path) {
      const response = await fetch(new URL(path, base));
      if (!response.ok) throw new Halt(`The app's file ${path} is missing.`);
      return new Uint8Array(await response.arrayBuffer());
    },
  };
}

export async function storedModels(): Promise<Manifest[]> {
  const ids = (await storedKeys()).flatMap(([id, path]) => (path === MANIFEST ? [id] : []));
  return inTurn(ids, async (id) => (await (await storedFile(id, MANIFEST))?.json()) as Manifest);
}
