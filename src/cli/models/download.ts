import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as wait } from 'node:timers/promises';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { Halt, messageOf } from '../../core/errors';
import { sum } from '../../core/lists';
import type { FileFacts, ModelEntry } from '../../models/catalogue';
import { MANIFEST, type Manifest, type Transfer } from '../../models/files';
import { request, resolveModel, type Hub, type RemoteFile } from '../../models/hub';
import { checkJudgeFiles } from '../../models/judge/folder';

const ATTEMPTS = 3;

/** The hub named by HF_ENDPOINT, reached through HTTPS_PROXY where that is set. HF_TOKEN goes to that hub alone. */
export function hubOfEnvironment(): Hub {
  const dispatcher = new EnvHttpProxyAgent();
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const token = process.env.HF_TOKEN;
  return {
    endpoint,
    fetch(url, init) {
      const headers = {
        ...init?.headers,
        ...(token && url.startsWith(`${endpoint}/`) && { authorization: `Bearer ${token}` }),
      };
      return fetch(url, { ...init, headers, dispatcher }) as Promise<unknown> as Promise<Response>;
    },
  };
}

export async function hashFile(path: string): Promise<FileFacts & { git: string }> {
  const { size } = await stat(path);
  const [sha256, git] = [createHash('sha256'), createHash('sha1').update(`blob ${size}\0`)];
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    sha256.update(chunk);
    git.update(chunk);
  }
  return { size, sha256: sha256.digest('hex'), git: git.digest('hex') };
}

/** The file's facts if it is the one wanted. Any other file is deleted. */
async function verified(path: string, { hash }: RemoteFile): Promise<FileFacts | undefined> {
  const { size, sha256, git } = await hashFile(path);
  if (hash.value === (hash.kind === 'git' ? git : sha256)) return { size, sha256 };
  await rm(path);
}

/** Goes on from where an earlier attempt was cut. */
async function fetchRest(
  hub: Hub,
  file: RemoteFile,
  part: string,
  report: (bytes: number) => void,
  signal?: AbortSignal,
) {
  const had = existsSync(part) ? (await stat(part)).size : 0;
  if (had >= file.size) return;
  const response = await request(hub, file.url, { headers: had ? { range: `bytes=${had}-` } : {}, signal });
  const resumes = response.status === 206;
  let loaded = resumes ? had : 0;
  await pipeline(
    async function* () {
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        if ((loaded += chunk.length) > file.size) throw new Error(`${file.path} is longer than it should be`);
        report(loaded);
        yield chunk;
      }
    },
    createWriteStream(part, { flags: resumes ? 'a' : 'w' }),
  );
}

async function fetchFile(
  hub: Hub,
  file: RemoteFile,
  path: string,
  report: (bytes: number) => void,
  signal?: AbortSignal,
) {
  const kept = existsSync(path) && (await verified(path, file));
  if (kept) return kept;
  const part = `${path}.part`;
  await mkdir(dirname(path), { recursive: true });
  for (let attempt = 1; ; attempt++) {
    try {
      await fetchRest(hub, file, part, report, signal);
      const facts = await verified(part, file);
      if (!facts) throw new Error(`${file.path} arrived with the wrong hash, and was not kept`);
      await rename(part, path);
      return facts;
    } catch (error) {
      if (attempt === ATTEMPTS || signal?.aborted) throw error;
      await wait(300 * attempt);
    }
  }
}

/** Fetches a model into `root`, or mends the copy that is there. */
export async function download(
  entry: ModelEntry,
  root: string,
  onProgress: (transfer: Transfer) => void,
  signal?: AbortSignal,
  hub = hubOfEnvironment(),
): Promise<Manifest> {
  const { id, role, repo, precision } = entry;
  try {
    const { revision, files } = await resolveModel(hub, entry, signal);
    if (role === 'judge')
      checkJudgeFiles(
        repo,
        files.map(({ path }) => path),
      );
    await rm(join(root, id, MANIFEST), { force: true });
    const manifest: Manifest = { id, role, source: repo, revision, precision, files: {} };
    const total = sum(files.map(({ size }) => size));
    let done = 0;
    for (const file of files) {
      const report = (bytes: number): void => onProgress({ loaded: done + bytes, total });
      manifest.files[file.path] = await fetchFile(hub, file, join(root, id, file.path), report, signal);
      report(file.size);
      done += file.size;
    }
    await writeFile(join(root, id, `${MANIFEST}.part`), JSON.stringify(manifest, null, 2));
    await rename(join(root, id, `${MANIFEST}.part`), join(root, id, MANIFEST));
    return manifest;
  } catch (error) {
    throw new Halt(`The model ${id} could not be downloaded: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}
