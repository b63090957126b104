import { InputError } from '../core/errors';
import type { CheckerName, Port } from '../core/ports';

export interface FileFacts {
  size: number;
  sha256: string;
}

export interface ModelEntry {
  id: string;
  role: Port;
  title: string;
  purpose: string;
  licence: string;
  /** The repository on the model hub. */
  repo: string;
  /** Absent where it is resolved at download time; the hub's hashes are then checked, and both are recorded. */
  pinned?: { revision: string; files: Record<string, FileFacts> };
  precision: string;
  /** The download's size; an estimate for a model that is not pinned. */
  bytes: number;
  /** An ONNX graph that ships with the app, and reads the publisher's weights file. */
  graph?: {
    file: string;
    weights: string;
    /** For a checker: what was trained on top of those weights. */
    trained?: string;
    /** The same network in 8 bits, for a CPU, and the graph that makes its weights from the publisher's. */
    narrow?: { file: string; preparation: string };
  };
  /** The address of a judge's WebGPU library. */
  library?: string;
  gpuMegabytes?: number;
  /** The bytes of a judge's largest tensor, which a device must be able to bind whole. */
  largestTensor?: number;
}

type PinnedFiles = Record<string, [size: number, sha256: string]>;

function pinned(revision: string, listed: PinnedFiles): Pick<ModelEntry, 'pinned' | 'bytes'> {
  const files = Object.fromEntries(Object.entries(listed).map(([path, [size, sha256]]) => [path, { size, sha256 }]));
  return { pinned: { revision, files }, bytes: Object.values(files).reduce((total, { size }) => total + size, 0) };
}

export const EMBEDDER: ModelEntry = {
  id: 'all-MiniLM-L6-v2',
  role: 'embedder',
  title: 'English embedder',
  purpose: 'Measures how close two texts are in meaning.',
  licence: 'Apache-2.0',
  repo: 'Xenova/all-MiniLM-L6-v2',
  precision: 'q8 weights',
  graph: { file: 'graphs/english.onnx', weights: 'onnx/model_quantized.onnx' },
  ...pinned('751bff37182d3f1213fa05d7196b954e230abad9', {
    'config.json': [650, '7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7'],
    'tokenizer.json': [711661, 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0'],
    'tokenizer_config.json': [366, '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3'],
    'onnx/model_quantized.onnx': [22972370, 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1'],
  }),
};

export const MULTILINGUAL_EMBEDDER: ModelEntry = {
  id: 'paraphrase-multilingual-MiniLM-L12-v2',
  role: 'embedder',
  title: 'Multilingual embedder',
  purpose: 'Measures closeness in meaning in about 50 languages, Chinese and Korean among them.',
  licence: 'Apache-2.0',
  repo: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  precision: 'fp32',
  graph: { file: 'graphs/multilingual.onnx', weights: 'model.safetensors' },
  ...pinned('e8f8c211226b894fcb81acc59f3b34ba3efd5f42', {
    'config.json': [645, '6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e'],
    'tokenizer.json': [9081518, '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8'],
    'tokenizer_config.json': [526, '5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b'],
    'model.safetensors': [470641600, 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b'],
  }),
};

const FAST_CHECKER: ModelEntry = {
  id: 'nli-deberta-v3-xsmall',
  role: 'entailer',
  title: 'Fast checker',
  purpose: 'Checks claims in English, in under half the time of the standard one, with more errors.',
  licence: 'Apache-2.0',
  repo: 'cross-encoder/nli-deberta-v3-xsmall',
  precision: 'fp32',
  graph: {
    file: 'graphs/checker-fast.onnx',
    trained: 'checkers/fast.safetensors',
    narrow: { file: 'graphs/checker-fast-8bit.onnx', preparation: 'graphs/checker-fast-preparation.onnx' },
    weights: 'model.safetensors',
  },
  ...pinned('a150876415327c80daeff35ca6f68f5ed8cf5c24', {
    'config.json': [1053, '8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342'],
    'tokenizer.json': [8656624, '5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964'],
    'tokenizer_config.json': [1346, 'f3eecd07c370ef0bf7dd3780d3cd68cf9c8b00c267e21a208ddcd8f82bfec1a6'],
    'model.safetensors': [283353172, '4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9'],
  }),
};

const STANDARD_CHECKER: ModelEntry = {
  id: 'DeBERTa-v3-base-mnli-fever-anli',
  role: 'entailer',
  title: 'Standard checker',
  purpose: 'Tells whether a source supports or contradicts a claim. The most accurate in English.',
  licence: 'MIT',
  repo: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
  precision: 'fp16 weights',
  graph: {
    file: 'graphs/checker-standard.onnx',
    trained: 'checkers/standard.safetensors',
    narrow: { file: 'graphs/checker-standard-8bit.onnx', preparation: 'graphs/checker-standard-preparation.onnx' },
    weights: 'model.safetensors',
  },
  ...pinned('6f5cf0a2b59cabb106aca4c287eed12e357e90eb', {
    'config.json': [1090, 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57'],
    'tokenizer.json': [8656646, '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202'],
    'tokenizer_config.json': [1284, '557b3d33d3f41b81ad769244e506549e98a1857d41dd58160aacd4d98d710b5a'],
    'model.safetensors': [368877646, '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707'],
  }),
};

const MULTILINGUAL_CHECKER: ModelEntry = {
  id: 'mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
  role: 'entailer',
  title: 'Multilingual checker',
  purpose: 'Checks claims in other languages, also against a source in English.',
  licence: 'MIT',
  repo: 'MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
  precision: 'fp16 weights',
  graph: {
    file: 'graphs/checker-multilingual.onnx',
    trained: 'checkers/multilingual.safetensors',
    narrow: {
      file: 'graphs/checker-multilingual-8bit.onnx',
      preparation: 'graphs/checker-multilingual-preparation.onnx',
    },
    weights: 'model.safetensors',
  },
  ...pinned('b5113eb38ab63efdd7f280f8c144ea8b13f978ce', {
    'config.json': [1093, 'bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b'],
    'tokenizer.json': [16316151, 'e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a'],
    'tokenizer_config.json': [467, '25e9f84c6b43da7bff43a0aee8eeee2c8a39d246823d8464b9275ef704eab42f'],
    'model.safetensors': [557652046, '7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541'],
  }),
};

/** The weights are the publishers'. What was trained on top of them ships with the app. */
export const CHECKERS: Record<CheckerName, ModelEntry> = {
  fast: FAST_CHECKER,
  standard: STANDARD_CHECKER,
  multilingual: MULTILINGUAL_CHECKER,
};

export const LIBRARY_REPO = 'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs';
export const LIBRARY_COMMIT = '00fe7a40e57e5e8eb9fef87526a4bf28ad5846c0';
const LIBRARIES = `${LIBRARY_REPO}/${LIBRARY_COMMIT}/web-llm-models/v0_2_86/base`;
/** Four bits a weight, and a 16-bit scale for every 32. */
const BYTES_A_WEIGHT = 4.5 / 8;

/** GPU memory is WebLLM's own figure. The embedding, of a row for each token, is a model's largest tensor. */
export const JUDGE_SIZES = [
  {
    size: 'small',
    name: 'Qwen3-1.7B',
    title: 'Small',
    weights: 1.72e9,
    embedding: 151_936 * 2048,
    gpuMegabytes: { q4f16_1: 2037, q4f32_1: 2635 },
  },
  {
    size: 'default',
    name: 'Qwen3-4B',
    title: 'Medium',
    weights: 4.02e9,
    embedding: 151_936 * 2560,
    gpuMegabytes: { q4f16_1: 3432, q4f32_1: 4328 },
  },
  {
    size: 'large',
    name: 'Qwen3-8B',
    title: 'Large',
    weights: 8.19e9,
    embedding: 151_936 * 4096,
    gpuMegabytes: { q4f16_1: 5696, q4f32_1: 6853 },
  },
  {
    size: 'compact',
    name: 'SmolLM2-1.7B-Instruct',
    title: 'Compact',
    weights: 1.71e9,
    embedding: 49_152 * 2048,
    gpuMegabytes: { q4f16_1: 1774, q4f32_1: 2692 },
  },
] as const;

export type JudgePrecision = 'q4f16_1' | 'q4f32_1';

export function judgesIn(precision: JudgePrecision): ModelEntry[] {
  return JUDGE_SIZES.map(({ title, name, weights, embedding, gpuMegabytes }) => ({
    id: `${name}-${precision}-MLC`,
    role: 'judge',
    title: `${title} judge (${name})`,
    purpose: 'A language model that splits answers into facts, grades rubrics and writes feedback.',
    licence: 'Apache-2.0',
    repo: `mlc-ai/${name}-${precision}-MLC`,
    precision,
    bytes: weights * BYTES_A_WEIGHT,
    library: `${LIBRARIES}/${name}-${precision}_cs1k-webgpu.wasm`,
    gpuMegabytes: gpuMegabytes[precision],
    largestTensor: embedding / 2,
  }));
}

export const CATALOGUE: readonly ModelEntry[] = [
  STANDARD_CHECKER,
  FAST_CHECKER,
  MULTILINGUAL_CHECKER,
  EMBEDDER,
  MULTILINGUAL_EMBEDDER,
  ...judgesIn('q4f16_1'),
  ...judgesIn('q4f32_1'),
];

/** A judge's name without a precision, or its size, stands for the build that suits the device. */
export function findModel(name: string, precision: JudgePrecision = 'q4f16_1'): ModelEntry | undefined {
  const wanted = name.toLowerCase();
  const judge = JUDGE_SIZES.findIndex((one) => one.size === wanted || one.name.toLowerCase() === wanted);
  if (wanted === 'fast' || wanted === 'standard') return CHECKERS[wanted];
  if (wanted === 'multilingual') return MULTILINGUAL_EMBEDDER;
  return (
    judgesIn(precision)[judge] ??
    CATALOGUE.find(({ id, repo }) => [id, repo].some((one) => one.toLowerCase() === wanted))
  );
}

export function embedderNamed(name: string): ModelEntry {
  const entry = findModel(name);
  if (entry?.role === 'embedder') return entry;
  throw new InputError(`There is no embedder "${name}". Choose ${EMBEDDER.id} or multilingual.`);
}
