import { AutoConfig, env, LogLevel, PreTrainedModel, PreTrainedTokenizer, Tensor } from '@huggingface/transformers';
import { at } from '../../core/lists';
import type { ModelEntry } from '../catalogue';
import { readJson, type ModelFiles } from '../files';

export type Device = 'cpu' | 'webgpu';

export interface Network {
  config: { id2label?: Record<string, string> };
  /** The tokens of a text, none of them a control token. */
  encode(text: string): number[];
  /** The control tokens that open and close a text. */
  marks: { open: number; close: number };
  /** One output for each list of tokens, which are padded to the longest. */
  run(batch: number[][], output: string): Promise<Float32Array[]>;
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

function int64(rows: number[][], width: number, pad: number): Tensor {
  const data = new BigInt64Array(rows.length * width).fill(BigInt(pad));
  rows.forEach((row, index) => data.set(row.map(BigInt), index * width));
  return new Tensor('int64', data, [rows.length, width]);
}

async function loadModel({ id, graph }: ModelEntry, files: ModelFiles, device: Device): Promise<PreTrainedModel> {
  if (!graph) throw new Error(`${id} is not an encoder.`);
  loading.set(`${id}/config.json`, await files.read(id, 'config.json'));
  loading.set(`${id}/onnx/model.onnx`, await files.asset(graph.file));
  const externalData = [{ path: graph.weights, data: await files.read(id, graph.weights) }];
  try {
    return await PreTrainedModel.from_pretrained(id, {
      config: await AutoConfig.from_pretrained(id),
      // Names the file that the graph is asked for by; it converts nothing.
      dtype: 'fp32',
      ...(device === 'webgpu' && { device }),
      session_options: { externalData, logSeverityLevel: 3, extra: SHARE_CORES },
    });
  } finally {
    // The session keeps its options, and with them a second copy of the weights.
    externalData.forEach((entry) => (entry.data = new Uint8Array()));
    loading.delete(`${id}/onnx/model.onnx`);
  }
}

/** The tokenizer and model are called directly, since pipelines cut long text without a word. */
export async function loadNetwork(entry: ModelEntry, files: ModelFiles, device: Device): Promise<Network> {
  const json = <T>(path: string): Promise<T> => readJson<T>(files, entry.id, path);
  const tokenizer = new PreTrainedTokenizer(
    await json<object>('tokenizer.json'),
    await json<object>('tokenizer_config.json'),
  );
  const model = await loadModel(entry, files, device);
  const empty = tokenizer.encode('');
  return {
    config: await json('config.json'),
    encode: (text) =>
      tokenizer.encode(text.normalize('NFKC').replace(CONTROL_TOKEN, '$1 '), { add_special_tokens: false }),
    marks: { open: at(empty, 0), close: at(empty, 1) },
    async run(batch, output) {
      const width = Math.max(...batch.map((tokens) => tokens.length));
      const input_ids = int64(batch, width, tokenizer.pad_token_id);
      const attention_mask = int64(
        batch.map((tokens) => tokens.map(() => 1)),
        width,
        0,
      );
      const outputs = (await model({ input_ids, attention_mask })) as Record<string, Tensor>;
      const data = outputs[output]?.data as Float32Array;
      const size = data.length / batch.length;
      return batch.map((_, index) => data.subarray(index * size, (index + 1) * size));
    },
  };
}
