import { AutoConfig, env, LogLevel, PreTrainedModel, Tensor } from '@huggingface/transformers';
import type { ModelEntry } from '../catalogue';
import type { ModelFiles } from '../files';

export type Device = 'cpu' | 'webgpu';

export type Input = [data: Float32Array | Int32Array | BigInt64Array, shape: number[]];

export interface Network {
  /** Gives a function that finds each output by its name. */
  run(inputs: Record<string, Input>): Promise<(output: string) => Float32Array>;
  dispose: () => Promise<unknown>;
}

/** The files that a graph points into. */
export interface Weights {
  published: Uint8Array<ArrayBuffer>;
  trained?: Uint8Array<ArrayBuffer>;
}

interface WeightsFile {
  path: string;
  data: Uint8Array;
}

/** Under Node each model has its own threads, which would go on spinning while the other model works. */
const SHARE_CORES = { session: { force_spinning_stop: '1' } };
/** The name by which a checker's graphs know its trained weights. */
const TRAINED_FILE = 'trained.safetensors';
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

const typeOf = (data: Input[0]) =>
  data instanceof Float32Array ? 'float32' : data instanceof Int32Array ? 'int32' : 'int64';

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
async function preparedWeights(
  id: string,
  graph: Uint8Array<ArrayBuffer>,
  from: WeightsFile[],
): Promise<WeightsFile[]> {
  const preparation = await openGraph(id, graph, from, 'cpu', 'disabled');
  try {
    return Object.entries((await preparation({})) as Record<string, Tensor>).map(([path, tensor]) => {
      const { buffer, byteOffset, byteLength } = tensor.data as Int8Array | Float32Array;
      return { path, data: new Uint8Array(buffer, byteOffset, byteLength) };
    });
  } finally {
    await preparation.dispose();
  }
}

function graphOf({ id, graph }: ModelEntry): NonNullable<ModelEntry['graph']> {
  if (!graph) throw new Error(`${id} is not an encoder.`);
  return graph;
}

export async function readWeights(entry: ModelEntry, files: ModelFiles): Promise<Weights> {
  const { weights, trained } = graphOf(entry);
  return { published: await files.read(entry.id, weights), trained: trained ? await files.asset(trained) : undefined };
}

export async function loadNetwork(
  entry: ModelEntry,
  weights: Weights,
  files: ModelFiles,
  device: Device,
): Promise<Network> {
  const [{ id }, graph] = [entry, graphOf(entry)];
  loading.set(`${id}/config.json`, await files.read(id, 'config.json'));
  const narrow = device === 'cpu' ? graph.narrow : undefined;
  const stored = [
    { path: graph.weights, data: weights.published },
    ...(weights.trained ? [{ path: TRAINED_FILE, data: weights.trained }] : []),
  ];
  const prepared = narrow ? await preparedWeights(id, await files.asset(narrow.preparation), stored) : [];
  const model = await openGraph(id, await files.asset((narrow ?? graph).file), [...stored, ...prepared], device);
  return networkOn(model);
}

/** This stands apart so that its closures do not keep the weights' files in memory. */
function networkOn(model: PreTrainedModel): Network {
  return {
    dispose: () => model.dispose(),
    async run(inputs) {
      const tensors = Object.entries(inputs).map(([name, [data, shape]]) => [
        name,
        new Tensor(typeOf(data), data, shape),
      ]);
      const outputs = (await model(Object.fromEntries(tensors))) as Record<string, Tensor>;
      return (output) => outputs[output]?.data as Float32Array;
    },
  };
}
