import { Halt } from '../core/errors';
import type { Port } from '../core/ports';
import { CATALOGUE, type FileFacts, type ModelEntry } from './catalogue';

/** What a stored model consists of. A model counts as stored only while each of these files is there, at its size. */
export interface Manifest {
  id: string;
  role: Port;
  /** A hub repository, or the name of the folder that it came from. */
  source: string;
  revision: string;
  precision: string;
  files: Record<string, FileFacts>;
}

export const MANIFEST = 'manifest.json';

/** Nothing, for a text that is cut off or is no manifest. */
export function parseManifest(text: string): Manifest | undefined {
  try {
    const manifest = JSON.parse(text) as Manifest;
    const sizes = Object.values(manifest.files).map(({ size }) => size);
    const isNamed = [manifest.id, manifest.revision, manifest.precision].every((value) => typeof value === 'string');
    return isNamed && sizes.length && sizes.every(Number.isInteger) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** Where models are kept: the browser's cache, or a folder. Reading never reaches the network. */
export interface ModelFiles {
  manifest(id: string): Promise<Manifest | undefined>;
  read(id: string, path: string): Promise<Uint8Array<ArrayBuffer>>;
  /** A file that ships with the app. */
  asset(path: string): Promise<Uint8Array<ArrayBuffer>>;
}

export async function requireManifest(files: ModelFiles, id: string): Promise<Manifest> {
  const manifest = await files.manifest(id);
  if (!manifest) throw new Halt(`The model ${id} is not on this machine. Download it, then continue.`);
  return manifest;
}

export async function readJson<T>(files: ModelFiles, id: string, path: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await files.read(id, path))) as T;
}

export const sizeOf = ({ files }: Pick<Manifest, 'files'>): number =>
  Object.values(files).reduce((total, { size }) => total + size, 0);

/** How a stored model is listed, whether or not the catalogue knows it. */
export function entryOf(manifest: Manifest): ModelEntry {
  const { id, role, source: repo, precision } = manifest;
  const own = {
    id,
    role,
    title: id,
    purpose: 'A judge of your own.',
    licence: 'See its source',
    repo,
    precision,
    bytes: sizeOf(manifest),
  };
  return CATALOGUE.find((entry) => entry.id === id) ?? own;
}

export interface Transfer {
  loaded: number;
  total: number;
}
