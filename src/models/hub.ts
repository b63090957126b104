import { type ModelEntry, LIBRARY_REPO, LIBRARY_COMMIT } from './catalogue';
import { isJudgeFile } from './judge/folder';
import { causeOf } from '../core/errors';
import { pause } from '../core/pause';
import { sha256 } from '../core/hash';

export interface RemoteFile {
  path: string;
  url: string;
  size: number;
  /** A hub states SHA-256 for large files, and Git's own hash for the rest. */
  hash: { kind: 'sha256' | 'git'; value: string };
}

export interface Hub {
  endpoint: string;
  fetch(url: string, init?: { headers?: Record<string, string>; signal?: AbortSignal }): Promise<Response>;
}

interface TreeEntry {
  type: string;
  path: string;
  size: number;
  oid: string;
  lfs?: { oid: string };
}

const LIMITED_ATTEMPTS = 4;
const LONGEST_WAIT_SECONDS = 310;

/** The hub says `RateLimit: "api";r=0;t=55`, where `t` is the seconds until it answers again. */
function secondsToWait({ headers }: Response): number {
  const stated = /\bt=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1] ?? headers.get('retry-after');
  return Math.min(LONGEST_WAIT_SECONDS, Number(stated ?? NaN) + 1 || 10);
}

export async function request(hub: Hub, url: string, init?: Parameters<Hub['fetch']>[1]): Promise<Response> {
  const { host } = new URL(url);
  for (let attempt = 1; ; attempt++) {
    const response = await hub.fetch(url, init).catch((error: unknown) => {
      throw new Error(`${host} could not be reached (${causeOf(error)})`);
    });
    if (response.ok) return response;
    if (response.status !== 429 || attempt === LIMITED_ATTEMPTS) throw new Error(`${host} answered ${response.status}`);
    await pause(1000 * secondsToWait(response), init?.signal);
  }
}

async function json<T>(hub: Hub, url: string, signal?: AbortSignal): Promise<T> {
  const response = await request(hub, url, { signal });
  return (await response.json().catch(() => {
    throw new Error(`${new URL(url).host} sent a page in place of the list of files`);
  })) as T;
}

/** No hash is published for a library. Its address names a commit, and the hash of what that gives is recorded. */
async function libraryFile(hub: Hub, address: string, signal?: AbortSignal): Promise<RemoteFile> {
  const url = address.replace(`${LIBRARY_REPO}/main/`, `${LIBRARY_REPO}/${LIBRARY_COMMIT}/`);
  if (!url.startsWith('https://raw.githubusercontent.com/'))
    throw new Error('its library must be on raw.githubusercontent.com, or in its repository');
  const blob = await (await request(hub, url, { signal })).blob();
  if ((await blob.slice(0, 4).text()) !== '\0asm') throw new Error('its library is not WebAssembly');
  return {
    path: 'library.wasm',
    url,
    size: blob.size,
    hash: { kind: 'sha256', value: await sha256(await blob.arrayBuffer()) },
  };
}

/** The files of a model at one fixed revision, each with the hash that it must have. */
export async function resolveModel(
  hub: Hub,
  entry: ModelEntry,
  signal?: AbortSignal,
): Promise<{ revision: string; files: RemoteFile[] }> {
  const api = `${hub.endpoint}/api/models/${entry.repo}`;
  const revision = entry.pinned?.revision ?? (await json<{ sha: string }>(hub, api, signal)).sha;
  const urlOf = (path: string): string => `${hub.endpoint}/${entry.repo}/resolve/${revision}/${path}`;
  if (entry.pinned) {
    const files = Object.entries(entry.pinned.files).map(([path, { size, sha256 }]): RemoteFile => ({
      path,
      url: urlOf(path),
      size,
      hash: { kind: 'sha256', value: sha256 },
    }));
    return { revision, files };
  }
  const tree = await json<TreeEntry[]>(hub, `${api}/tree/${revision}`, signal);
  const files = tree
    .filter(({ type, path }) => type === 'file' && isJudgeFile(path))
    .map(({ path, size, oid, lfs }): RemoteFile => {
      return {
        path,
        url: urlOf(path),
        size,
        hash: lfs ? { kind: 'sha256', value: lfs.oid } : { kind: 'git', value: oid },
      };
    });
  const hasLibrary = files.some(({ path }) => path.endsWith('.wasm'));
  if (!hasLibrary && entry.library) files.push(await libraryFile(hub, entry.library, signal));
  return { revision, files };
}
