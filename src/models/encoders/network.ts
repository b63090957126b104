import { AutoConfig, env, LogLevel, PreTrainedModel, PreTrainedTokenizer, Tensor } from '@huggingface/transformers';
import { sha256 } from '../../core/hash';
import { at } from '../../core/lists';
import type { ModelEntry } from '../catalogue';
import { readJson, type ModelFiles } from '../files';

export type Device = 'cpu' | 'webgpu';

export interface Network {
  /** The start of a SHA-256 of the graph, and of the one that prepares its weights. */
  graphHash: string;
  /** The tokens of a text, none of them a control token. */
  encode(text: string): number[];
  /** The same tokens, as pieces of text. */
  pieces(text: string): string[];
  /** The control tokens that open and close a text. */
  marks: { open: number; close: number };
  /** For each list of tokens, which are padded to the longest, its part of each output. */
  run(batch: number[][]): Promise<((output: string) => Float32Array)[]>;
  dispose(): Promise<unknown>;
}

interface WeightsFile {
  path: string;
  data: Uint8Array;
}

/** Under Node each model has its own threads, which would go on spinning while the other model works. */
const SHARE_CORES = { session: { force_spinning_stop: '1' } };
const CONTROL_TOKEN = /(\[(?=(?:CLS|SEP|PAD|UNK|MASK)\])|<(?=(?:\/?s|pad|unk|mask)>))/g;
/** The library asks its cache for a model's graph. This one holds just the graphs being loaded. */
const loading = new Map<string, Uint8Array<ArrayBuffer>>();

Object.assign(env, {
  allowRemoteModels: false,
  allowLocalModels: true,
  localModelPath: '/',
  remoteHost: '/',
  remotePathTemplate: '{model}',
  useWasmCache: false,
  useCustomCache: true,
  logLevel: LogLevel.ERROR,
  customCache: {
    match(path: string) {
      const bytes = loading.get(path.slice(1));
      return Promise.resolve(bytes && new Response(bytes, { headers: { 'content-length': String(bytes.length) } }));
    },
    put: () => Promise.resolve(),
  },
});

/** In a browser the runtime's own files would otherwise come from a CDN. */
export function setRuntimeFiles(wasmPaths: { mjs: string; wasm: string }, numThreads: number): void {
  Object.assign(env.backends.onnx.wasm ?? {}, { wasmPaths, numThreads });
}

const defused = (text: string): string => text.normalize('NFKC').replace(CONTROL_TOKEN, '$1 ');

function int64(rows: number[][], width: number, pad: number): Tensor {
  const data = new BigInt64Array(rows.length * width).fill(BigInt(pad));
  rows.forEach((row, index) => data.set(row.map(BigInt), index * width));
  return new Tensor('int64', data, [rows.length, width]);
}

async function openGraph(
  id: string,
  graph: Uint8Array<ArrayBuffer>,
  weights: WeightsFile[],
  device: Device,
  graphOptimizationLevel: 'all' | 'disabled' = 'all',
): Promise<PreTrainedModel> {
  const externalData = weights.map((file) => ({ ...file }));
  loading.set(`${id}/onnx/model.onnx`, graph);
  try {
    return await PreTrainedModel.from_pretrained(id, {
      config: await AutoConfig.from_pretrained(id),
      // Names the file that the graph is asked for by; it converts nothing.
      dtype: 'fp32',
      ...(device === 'webgpu' && { device }),
      session_options: { externalData, graphOptimizationLevel, logSeverityLevel: 3, extra: SHARE_CORES },
    });
  } finally {
    // The session keeps its options, and with them a second copy of the weights.
    externalData.forEach((entry) => (entry.data = new Uint8Array()));
    loading.delete(`${id}/onnx/model.onnx`);
  }
}

/** Runs a graph that has no inputs. Were it optimized, the runtime would hold all of its intermediate values at once. */
async function preparedWeights(id: string, graph: Uint8Array<ArrayBuffer>, from: WeightsFile): Promise<WeightsFile[]> {
  const preparation = await openGraph(id, graph, [from], 'cpu', 'disabled');
  try {
    return Object.entries((await preparation({})) as Record<string, Tensor>).map(([path, tensor]) => {
      const { buffer, byteOffset, byteLength } = tensor.data as Int8Array | Float32Array;
      return { path, data: new Uint8Array(buffer, byteOffset, byteLength) };
    });
  } finally {
    await preparation.dispose();
  }
}

async function loadModel({ id, graph }: ModelEntry, files: ModelFiles, device: Device) {
  if (!graph) throw new Error(`${id} is not an encoder.`);
  loading.set(`${id}/config.json`, await files.read(id, 'config.json'));
  const narrow = device === 'cpu' ? graph.narrow : undefined;
  const graphBytes = await files.asset((narrow ?? graph).file);
  const preparation = narrow && (await files.asset(narrow.preparation));
  const published = { path: graph.weights, data: await files.read(id, graph.weights) };
  const prepared = preparation ? await preparedWeights(id, preparation, published) : [];
  const hash = await sha256(preparation ? `${await sha256(graphBytes)} ${await sha256(preparation)}` : graphBytes);
  return { model: await openGraph(id, graphBytes, [published, ...prepared], device), graphHash: hash.slice(0, 12) };
}

/** The tokenizer and model are called directly, since pipelines cut long text without a word. */
export async function loadNetwork(entry: ModelEntry, files: ModelFiles, device: Device): Promise<Network> {
  const json = <T>(path: string): Promise<T> => readJson<T>(files, entry.id, path);
  const tokenizer = new PreTrainedTokenizer(
    await json<object>('tokenizer.json'),
    await json<object>('tokenizer_config.json'),
  );
  const { model, graphHash } = await loadModel(entry, files, device);
  const empty = tokenizer.encode('');
  return {
    graphHash,
    encode: (text) => tokenizer.encode(defused(text), { add_special_tokens: false }),
    pieces: (text) => tokenizer.tokenize(defused(text)),
    dispose: () => model.dispose(),
    marks: { open: at(empty, 0), close: at(empty, 1) },
    async run(batch) {
      const width = Math.max(...batch.map((tokens) => tokens.length));
      const input_ids = int64(batch, width, tokenizer.pad_token_id);
      const attention_mask = int64(
        batch.map((tokens) => tokens.map(() => 1)),
        width,
        0,
      );
      const outputs = (await model({ input_ids, attention_mask })) as Record<string, Tensor>;
      return batch.map((_, index) => (output) => {
        const data = outputs[output]?.data as Float32Array;
        const size = data.length / batch.length;
        return data.subarray(index * size, (index + 1) * size);
      });
    },
  };
}
