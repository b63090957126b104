import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensure, TEST_FOLDER } from '../models';
import { ModelFolder } from '../../../src/cli/model-folder';

const SOURCE = {
  id: 'SmolLM2-135M-Instruct',
  role: 'embedder',
  repo: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  precision: 'bf16',
  bytes: 271e6,
  pinned: {
    revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    files: {
      'tokenizer.json': { size: 2104556, sha256: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c' },
      'model.safetensors': {
        size: 269060552,
        sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
      },
    },
  },
};

const CONFIG = {
  model_type: 'llama',
  quantization: 'q4f32_1',
  vocab_size: 49152,
  context_window_size: 4096,
  sliding_window_size: -1,
  attention_sink_size: -1,
  temperature: 1,
  top_p: 1,
  repetition_penalty: 1,
  frequency_penalty: 0,
  presence_penalty: 0,
  bos_token_id: 1,
  tokenizer_files: ['tokenizer.json'],
  tokenizer_info: { token_postproc_method: 'byte_level', prepend_space_in_encode: false },
  conv_template: {
    system_template: '<|im_start|>system\n{system_message}<|im_end|>\n',
    system_message: 'You are a helpful assistant.',
    roles: { user: '<|im_start|>user', assistant: '<|im_start|>assistant' },
    role_templates: { user: '{user_message}', assistant: '{assistant_message}' },
    role_content_sep: '\n',
    role_empty_sep: '\n',
    seps: ['<|im_end|>\n'],
    stop_str: ['<|im_end|>'],
    stop_token_ids: [2],
    add_role_after_system_message: true,
  },
};

/** Gives a function that stacks the named tensors' rows, as bfloat16 bits. */
function tensorsIn(path) {
  const raw = readFileSync(path);
  const start = 8 + raw.readUInt32LE(0);
  const header = JSON.parse(raw.toString('utf8', 8, start));
  return (...names) => {
    const parts = names.map((name) => raw.subarray(...header[name].data_offsets.map((offset) => start + offset)));
    return {
      bits: new Uint16Array(Uint8Array.from(Buffer.concat(parts)).buffer),
      width: header[names[0]].shape.at(-1),
    };
  };
}

const word = new Uint32Array(1);
const float = new Float32Array(word.buffer);
const fromBits = (bits) => ((word[0] = bits << 16), float[0]);
const toBits = (value) => ((float[0] = value), (word[0] + 0x8000) >>> 16);
const halfToEven = (value) => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

const floats = (name, shape, data) => ({ name, shape, dtype: 'float32', format: 'f32-to-bf16', data });

/** q4f32_1: each 32 weights share a scale, and a weight is (nibble − 7) × scale. */
function quantized(name, { bits, width }) {
  const [packed, scales, rows] = [
    new Uint8Array(bits.length / 2),
    new Uint16Array(bits.length / 32),
    bits.length / width,
  ];
  for (let group = 0; group < scales.length; group++) {
    const weights = Array.from(bits.subarray(32 * group, 32 * group + 32), fromBits);
    scales[group] = toBits(Math.max(...weights.map(Math.abs)) / 7);
    const scale = fromBits(scales[group]) || 1;
    weights.forEach((weight, index) => {
      const nibble = 7 + Math.max(-7, Math.min(7, halfToEven(Math.fround(weight / scale))));
      packed[16 * group + (index >> 1)] |= nibble << (4 * (index & 1));
    });
  }
  return [
    { name: `${name}.q_weight`, shape: [rows, width / 8], dtype: 'uint32', format: 'raw', data: packed },
    floats(`${name}.q_scale`, [rows, width / 32], scales),
  ];
}

function parameters(stack, layers) {
  const norm = (name) => floats(`${name}.weight`, [576], stack(`${name}.weight`).bits);
  const ofLayer = (layer) => {
    const fused = (block, name, parts = [name]) =>
      quantized(
        `${layer}.${block}.${name}_proj`,
        stack(...parts.map((part) => `${layer}.${block}.${part}_proj.weight`)),
      );
    return [
      norm(`${layer}.input_layernorm`),
      norm(`${layer}.post_attention_layernorm`),
      fused('self_attn', 'qkv', ['q', 'k', 'v']),
      fused('self_attn', 'o'),
      fused('mlp', 'gate_up', ['gate', 'up']),
      fused('mlp', 'down'),
    ].flat();
  };
  return [
    [...quantized('model.embed_tokens', stack('model.embed_tokens.weight')), norm('model.norm')],
    ...Array.from({ length: layers }, (_, index) => ofLayer(`model.layers.${index}`)),
  ];
}

/** The folder of a test judge, which is written if it is not there. */
export async function testJudge(name = 'smollm2-tiny') {
  const folder = join(TEST_FOLDER, name);
  if (existsSync(join(folder, 'mlc-chat-config.json'))) return folder;
  const source = new ModelFolder(TEST_FOLDER);
  await ensure([SOURCE], source);
  mkdirSync(folder, { recursive: true });
  const shards = parameters(
    tensorsIn(source.pathOf(SOURCE.id, 'model.safetensors')),
    name === 'smollm2-tiny' ? 2 : 30,
  ).map((tensors, index) => {
    const [dataPath, bytes] = [
      `params_shard_${index}.bin`,
      Buffer.concat(tensors.map(({ data }) => new Uint8Array(data.buffer))),
    ];
    writeFileSync(join(folder, dataPath), bytes);
    let end = 0;
    const records = tensors.map(({ data: { byteLength: nbytes }, ...rest }) => ({
      ...rest,
      nbytes,
      byteOffset: (end += nbytes) - nbytes,
    }));
    return { dataPath, format: 'raw-shard', nbytes: bytes.length, records };
  });
  writeFileSync(join(folder, 'tensor-cache.json'), JSON.stringify({ metadata: {}, records: shards }));
  copyFileSync(source.pathOf(SOURCE.id, 'tokenizer.json'), join(folder, 'tokenizer.json'));
  copyFileSync(new URL(`${name}.wasm`, import.meta.url), join(folder, 'lib.wasm'));
  writeFileSync(join(folder, 'mlc-chat-config.json'), JSON.stringify(CONFIG));
  return folder;
}
