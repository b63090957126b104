import { Halt, messageOf } from '../core/errors';
import type { CheckerName, Entailer, Judge, Loaded, Models, ModelSource, Port, Unloadable } from '../core/ports';
import type { Setup } from '../core/run';
import type { Device } from './encoders/network';
import type { ModelFiles } from './files';
import type { ServerSettings } from './judge/chat-server';
import { SERVER_JUDGE } from './server-api';

export interface Platform {
  files: ModelFiles;
  /** Prepares the encoders' runtime, and says where the entailment model should run. */
  prepareEncoders?: () => Promise<{ device: Device; warning?: string }>;
}

export const MOVED_TO_CPU =
  'The checker did not work on this graphics device, so it ran on the processor, which is slower.';

/** A fault in an encoder spoils its runtime for good, so it stops the run and does not merely fail a cell. */
function halting<Input, Output>(call: (input: Input) => Promise<Output>): (input: Input) => Promise<Output> {
  return (input) =>
    call(input).catch((error: unknown) => {
      throw new Halt(`A model stopped working: ${messageOf(error)}`);
    });
}

/** A checker must tell a supported sentence from an invented one before it is used, on any device. */
async function entailerOn(name: CheckerName, { files, prepareEncoders }: Platform): Promise<Unloadable<Entailer>> {
  const { device, warning } = (await prepareEncoders?.()) ?? { device: 'cpu' };
  const { loadEntailer, passesKnownAnswers } = await import('./encoders');
  async function checkedOn(place: Device, notice?: string): Promise<Unloadable<Entailer>> {
    const { model, record, unload } = await loadEntailer(name, files, place);
    if (await passesKnownAnswers(model).catch(() => false))
      return {
        model: { read: halting((pages) => model.read(pages)) },
        record: { ...record, ...(notice && { warning: notice }) },
        unload,
      };
    await unload();
    throw new Halt(
      `The ${name} checker gives wrong answers to its own test, so its files may be damaged. Delete the model ${record.id}, and download it again.`,
    );
  }
  if (device === 'cpu') return checkedOn('cpu', warning);
  return checkedOn('webgpu').catch(() => checkedOn('cpu', MOVED_TO_CPU));
}

async function serverJudge(server: ServerSettings | undefined): Promise<Loaded<Judge>> {
  if (!server) throw new Halt('This run uses a judge on a server. Start Chambers with --judge-url.');
  return (await import('./judge/server-judge')).loadServerJudge(server);
}

export interface ModelLibrary {
  (setup: Pick<Setup, 'embedder' | 'checker' | 'judge'>, server?: ServerSettings): ModelSource;
  /** Frees every model's memory. */
  dispose(): Promise<void>;
}

/**
 * Loads each model once, on first use. The libraries are large, so each is imported only then.
 * A server is asked anew for each job, since it may have been given another model.
 */
export function modelLibrary(platform: Platform): ModelLibrary {
  const loaded = new Map<string, Promise<unknown>>();
  const unloaders = new Map<string, () => Promise<unknown>>();

  /** A device that has room for either of two checkers, or of two judges, may have none for both. */
  async function alone<Model>(port: Port, id: string, load: () => Promise<Unloadable<Model>>): Promise<Loaded<Model>> {
    const unloadEarlier = unloaders.get(port);
    unloaders.delete(port);
    await unloadEarlier?.();
    const { unload, ...model } = await load();
    unloaders.set(port, () => (loaded.delete(`${port} ${id}`), unload()));
    return model;
  }

  async function localJudge(id: string): Promise<Loaded<Judge>> {
    if (!id) throw new Halt('No judge has been chosen.');
    return alone('judge', id, async () => (await import('./judge/local')).loadLocalJudge(id, platform.files));
  }

  function once<P extends Port>(
    port: P,
    id: string,
    load: () => Promise<Loaded<Models[P]>>,
    kept = loaded,
  ): () => Promise<Loaded<Models[P]>> {
    const key = `${port} ${id}`;
    return () => {
      const model =
        kept.get(key) ??
        load().catch((error: unknown) => {
          kept.delete(key);
          const name = port === 'entailer' || port === 'foreignEntailer' ? 'checker' : port;
          throw error instanceof Halt ? error : new Halt(`The ${name} could not be loaded: ${messageOf(error)}`);
        });
      kept.set(key, model);
      return model as Promise<Loaded<Models[P]>>;
    };
  }

  async function dispose(): Promise<void> {
    for (const unload of unloaders.values()) await unload();
    unloaders.clear();
    loaded.clear();
  }

  const sourceFor = (
    { embedder, checker = 'standard', judge = '' }: Parameters<ModelLibrary>[0],
    server?: ServerSettings,
  ): ModelSource => ({
    entailer: once('entailer', checker, () => alone('entailer', checker, () => entailerOn(checker, platform))),
    foreignEntailer: once('foreignEntailer', 'multilingual', () =>
      alone('foreignEntailer', 'multilingual', () => entailerOn('multilingual', platform)),
    ),
    embedder: once('embedder', embedder, async () => {
      await platform.prepareEncoders?.();
      const { model, record, unload } = await (await import('./encoders')).loadEmbedder(embedder, platform.files);
      unloaders.set(embedder, unload);
      return { record, model: { embed: halting((texts) => model.embed(texts)) } };
    }),
    judge:
      judge === SERVER_JUDGE
        ? once('judge', judge, () => serverJudge(server), new Map())
        : once('judge', judge, () => localJudge(judge)),
  });
  return Object.assign(sourceFor, { dispose });
}

/**
 * How many rows to work on at once. A local model does one thing at a time. On a server with one slot, two rows would
 * push each other's sources out of its cache.
 */
export function rowsAtOnce({ judge }: Pick<Setup, 'judge'>, server?: Pick<ServerSettings, 'concurrency'>): number {
  return judge === SERVER_JUDGE && server && server.concurrency > 1 ? 2 * server.concurrency : 1;
}
