import { MLCEngine } from '@mlc-ai/web-llm';
import { Halt, messageOf } from '../../core/errors';
import { readJson, type Manifest, type ModelFiles } from '../files';
import type { ChatConfig } from './chat-format';
import { CHAT_CONFIG } from './folder';
import type { Engine } from './token-judge';

/** WebLLM 0.2.86's private pipeline. This file is the only one that touches it. */
interface Pipeline {
  tokenizer: { encode(text: string): Int32Array };
  conversation: { reset(): void };
  tvm: { scalar(value: number, type: string): unknown; beginScope(): void; endScope(): void };
  kvCache: unknown;
  filledKVCacheLength: number;
  getKVCheckpointFunc(name: string): (...parameters: unknown[]) => void;
  getInputData(): Promise<[number[][], number, () => number]>;
  prefillStep(input: string, role: string, name: undefined, config: object): Promise<void>;
  decodeStep(config: object): Promise<void>;
  resetChat(): void;
  stopped(): boolean;
  getFinishReason(): string;
  getMessage(): string;
}

const WINDOW_TOKENS = 4096;
/** Never contacted: the engine insists on an address, and finds every file in the cache below. */
const ADDRESS = 'https://model.invalid/judge/resolve/main/';

/** Answers the engine's cache from the stored model, and refuses its downloads. */
function serveFromFiles({ id, files: listed }: Manifest, files: ModelFiles): void {
  const cache = {
    keys: () => Promise.resolve(Object.keys(listed).map((path) => new Request(ADDRESS + path))),
    add: ({ url }: Request) => Promise.reject(new Error(`it lacks ${url.slice(ADDRESS.length)}`)),
    match({ url }: Request) {
      const path = url.slice(ADDRESS.length);
      const arrayBuffer = async (): Promise<ArrayBuffer> => new Response(await files.read(id, path)).arrayBuffer();
      return Promise.resolve(path in listed ? { arrayBuffer, json: () => readJson(files, id, path) } : undefined);
    },
  };
  const real = (globalThis as { caches?: CacheStorage }).caches;
  const open = (name: string): unknown => (name.startsWith('webllm/') ? Promise.resolve(cache) : real?.open(name));
  Object.defineProperty(globalThis, 'caches', { value: { open }, configurable: true });
}

export async function loadEngine(manifest: Manifest, files: ModelFiles): Promise<Engine> {
  const { id } = manifest;
  const config = await readJson<ChatConfig>(files, id, CHAT_CONFIG);
  const slides = (config.sliding_window_size ?? -1) > 0;
  const window = Math.min(
    WINDOW_TOKENS,
    (slides ? config.sliding_window_size : config.context_window_size) ?? WINDOW_TOKENS,
  );
  const library = Object.keys(manifest.files).find((path) => path.endsWith('.wasm')) ?? '';
  let logits: Float32Array = new Float32Array();
  const tap = { processLogits: (all: Float32Array) => (logits = all), processSampledToken() {}, resetState() {} };
  serveFromFiles(manifest, files);
  const engine = new MLCEngine({
    logLevel: 'SILENT',
    logitProcessorRegistry: new Map([[id, tap]]),
    appConfig: {
      model_list: [
        {
          model_id: id,
          model: ADDRESS,
          model_lib: ADDRESS + library,
          overrides: { context_window_size: window, sliding_window_size: -1 },
        },
      ],
    },
  });
  await engine.reload(id).catch((error: unknown) => {
    const isMemory = /memory|\bOOM\b|alloc|device.*lost/i.test(messageOf(error));
    const advice = isMemory
      ? ' It needs more graphics memory than is free. Close other programs, or choose a smaller judge.'
      : '';
    throw new Halt(`The judge ${id} could not be loaded (${messageOf(error)}).${advice}`);
  });
  const loaded = (engine as unknown as { loadedModelIdToPipeline: Map<string, Pipeline> }).loadedModelIdToPipeline;
  const pipeline = loaded.get(id) as Pipeline;

  /** After any fault here the engine's state is unknown. A lost device raises no error of its own. */
  async function guarded<T>(work: () => Promise<T>): Promise<T> {
    const lost = new Halt(
      'The graphics device was lost, often for lack of memory. Close other programs, or choose a smaller judge.',
    );
    const result = await work().catch((error: unknown) => {
      throw /dispos|device.*lost|mapAsync/i.test(messageOf(error))
        ? lost
        : new Halt(`The judge stopped: ${messageOf(error)}`);
    });
    if (!loaded.has(id)) throw lost;
    return result;
  }

  return {
    config,
    window,
    unload: () => engine.unload(),
    encode: (text) => [...pipeline.tokenizer.encode(text)],
    keep: (length) =>
      guarded(() => {
        const { tvm, kvCache, filledKVCacheLength: filled } = pipeline;
        if (!length) pipeline.resetChat();
        else if (length < filled) {
          pipeline.getKVCheckpointFunc('vm.builtin.kv_state_popn')(
            kvCache,
            tvm.scalar(0, 'int64'),
            tvm.scalar(filled - length, 'int32'),
          );
          pipeline.filledKVCacheLength = length;
        }
        return Promise.resolve();
      }),
    read: (tokens) =>
      guarded(async () => {
        await engine.forwardTokensAndSample(tokens, true);
        return logits;
      }),
    generate: (tokens, maxTokens, grammar) =>
      guarded(async () => {
        const sampling = { temperature: 0, repetition_penalty: 1.03, frequency_penalty: 0, presence_penalty: 0 };
        const settings = {
          ...sampling,
          max_tokens: maxTokens,
          ...(grammar && { response_format: { type: 'grammar', grammar } }),
        };
        // The engine would otherwise render and tokenize the prompt itself, from its start.
        pipeline.getInputData = () => Promise.resolve([[tokens], tokens.length, () => 0]);
        pipeline.conversation.reset();
        await pipeline.prefillStep('', 'user', undefined, settings);
        while (!pipeline.stopped()) await pipeline.decodeStep(settings);
        return { text: pipeline.getMessage(), wasCut: pipeline.getFinishReason() === 'length' };
      }),
  };
}
