import { Halt, messageOf } from '../core/errors';
import type { Entailer, Loaded, Models, ModelSource, Port } from '../core/ports';
import type { Setup } from '../core/run';
import type { ModelFiles } from './files';
import type { ServerSettings } from './judge/chat-server';
import { SERVER_JUDGE } from './server-api';

export interface Platform {
  files: ModelFiles;
  server?: ServerSettings;
  /** Prepares the encoders' runtime, and says where the entailment model should run. */
  prepareEncoders?: () => Promise<'cpu' | 'webgpu'>;
  /** Prepares what the judge's engine expects of its surroundings. */
  prepareEngine?: () => Promise<void>;
}

/** A fault in an encoder spoils its runtime for good, so it stops the run and does not merely fail a cell. */
function halting<Input, Output>(call: (input: Input) => Promise<Output>): (input: Input) => Promise<Output> {
  return (input) =>
    call(input).catch((error: unknown) => {
      throw new Halt(`A model stopped working: ${messageOf(error)}`);
    });
}

async function entailerOn({ files, prepareEncoders }: Platform): Promise<Loaded<Entailer>> {
  const device = (await prepareEncoders?.()) ?? 'cpu';
  const { loadEntailer, passesKnownAnswers } = await import('./encoders');
  let loaded = await loadEntailer(files, device);
  if (device === 'webgpu' && !(await passesKnownAnswers(loaded.model))) loaded = await loadEntailer(files, 'cpu');
  return { ...loaded, model: { entail: halting((pairs) => loaded.model.entail(pairs)) } };
}

/** Loads each model once, on first use. The libraries are large, so each is imported only then. */
export function modelLibrary(platform: Platform): (setup: Pick<Setup, 'embedder' | 'judge'>) => ModelSource {
  const loaded = new Map<string, Promise<unknown>>();
  function once<P extends Port>(
    port: P,
    id: string,
    load: () => Promise<Loaded<Models[P]>>,
  ): () => Promise<Loaded<Models[P]>> {
    const key = `${port} ${id}`;
    return () => {
      const model =
        loaded.get(key) ??
        load().catch((error: unknown) => {
          loaded.delete(key);
          throw error instanceof Halt ? error : new Halt(`The ${port} could not be loaded: ${messageOf(error)}`);
        });
      loaded.set(key, model);
      return model as Promise<Loaded<Models[P]>>;
    };
  }
  return ({ embedder, judge = '' }) => ({
    entailer: once('entailer', '', () => entailerOn(platform)),
    embedder: once('embedder', embedder, async () => {
      await platform.prepareEncoders?.();
      const { model, record } = await (await import('./encoders')).loadEmbedder(embedder, platform.files);
      return { record, model: { embed: halting((texts) => model.embed(texts)) } };
    }),
    judge: once('judge', judge, async () => {
      if (!judge) throw new Halt('No judge has been chosen.');
      if (judge === SERVER_JUDGE) {
        if (!platform.server) throw new Halt('This run uses a judge on a server. Start Chambers with --judge-url.');
        return (await import('./judge/server-judge')).loadServerJudge(platform.server);
      }
      await platform.prepareEngine?.();
      return (await import('./judge/local')).loadLocalJudge(judge, platform.files);
    }),
  });
}

/** How many rows to work on at once. A local model does one thing at a time. */
export function rowsAtOnce({ judge }: Pick<Setup, 'judge'>, server?: Pick<ServerSettings, 'concurrency'>): number {
  return judge === SERVER_JUDGE && server ? 2 * server.concurrency : 1;
}
