import { messageOf } from '../core/errors';
import type { ModelEntry } from './catalogue';
import { isJudgeFile } from './judge/folder';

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

const GITHUB_FILE = /^https:\/\/raw\.githubusercontent\.com\/([^/]+\/[^/]+)\/([^/]+)\/(.+)$/;

export async function request(hub: Hub, url: string, init?: Parameters<Hub['fetch']>[1]): Promise<Response> {
  const { host } = new URL(url);
  const response = await hub.fetch(url, init).catch((error: unknown) => {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new Error(`${host} could not be reached (${messageOf(cause)})`);
  });
  if (!response.ok) throw new Error(`${host} answered ${response.status}`);
  return response;
}

async function json<T>(hub: Hub, url: string, signal?: AbortSignal): Promise<T> {
  const response = await request(hub, url, { signal });
  return (await response.json().catch(() => {
    throw new Error(`${new URL(url).host} sent a page in place of the list of files`);
  })) as T;
}

async function libraryFile(hub: Hub, url: string, signal?: AbortSignal): Promise<RemoteFile> {
  const [, repo, branch, path] = GITHUB_FILE.exec(url) ?? [];
  if (!repo)
    throw new Error(`its library must be on raw.githubusercontent.com, which states a hash, or in its repository`);
  const facts = await json<{ sha: string; size: number }>(
    hub,
    `https://api.github.com/repos/${repo}/contents/${path}?ref=${branch}`,
    signal,
  );
  return { path: 'library.wasm', url, size: facts.size, hash: { kind: 'git', value: facts.sha } };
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
