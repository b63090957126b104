import { rm } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { messageOf } from '../../core/errors';
import { CATALOGUE, type ModelEntry } from '../../models/catalogue';
import type { Manifest, Transfer } from '../../models/files';
import type { FetchEvent } from '../../models/server-api';
import { download } from '../models/download';
import type { ModelFolder } from '../models/model-folder';
import { downloadFolder } from '../paths';
import { notFound, sendFile, sendText, whileListening } from './replies';

const PROGRESS_MILLISECONDS = 100;

/** Hands out stored models, and fetches those in the catalogue. The page can name a model, never an address. */
export class ModelRoutes {
  /** By model. Its changes wait for each other, so that two tabs never write the same file. */
  private readonly queues = new Map<string, Promise<unknown>>();

  constructor(
    private readonly folder: ModelFolder,
    private readonly extra: readonly ModelEntry[],
  ) {}

  private afterEarlierChanges<T>(id: string, change: () => Promise<T>): Promise<T> {
    const result = (this.queues.get(id) ?? Promise.resolve()).then(change);
    this.queues.set(
      id,
      result.catch(() => undefined),
    );
    return result;
  }

  private async stored(id: string): Promise<Manifest | undefined> {
    return (await this.folder.list()).find((manifest) => manifest.id === id);
  }

  async file(request: IncomingMessage, response: ServerResponse, id: string, path: string): Promise<void> {
    const manifest = await this.stored(id);
    return manifest && Object.hasOwn(manifest.files, path)
      ? sendFile(request, response, this.folder.pathOf(id, path))
      : notFound(response);
  }

  async fetch(response: ServerResponse, id: string): Promise<void> {
    const entry = [...CATALOGUE, ...this.extra].find((one) => one.id === id);
    if (!entry && !(await this.stored(id))) return notFound(response);
    const signal = whileListening(response);
    const send = (event: FetchEvent): void => void response.write(`${JSON.stringify(event)}\n`);
    response.writeHead(200, { 'content-type': 'application/jsonl' }).flushHeaders();
    // The newest figure goes out on a timer, so that a stalled download still shows all that has arrived.
    let unsent: Transfer | undefined;
    const timer = setInterval(() => {
      if (unsent) send({ progress: unsent });
      unsent = undefined;
    }, PROGRESS_MILLISECONDS);
    const ensure = async (): Promise<Manifest> => {
      const manifest = await this.stored(id);
      if (manifest && !(await this.folder.damage(manifest)).length) return manifest;
      if (!entry) throw new Error(`The files of ${id} have changed since they were stored.`);
      return download(entry, this.folder.root, (progress) => (unsent = progress), signal);
    };
    await this.afterEarlierChanges(id, ensure).then(
      (manifest) => send({ manifest }),
      (error: unknown) => send({ error: messageOf(error) }),
    );
    clearInterval(timer);
    response.end();
  }

  /** Only a download in Chambers's own cache is ever deleted. Any other folder may be a machine's only copy. */
  async remove(response: ServerResponse, id: string): Promise<void> {
    if (this.folder.root !== downloadFolder() || ![...CATALOGUE, ...this.extra].some((entry) => entry.id === id))
      return notFound(response);
    await this.afterEarlierChanges(id, () => rm(join(this.folder.root, id), { recursive: true, force: true }));
    sendText(response, 200, 'Deleted');
  }
}
