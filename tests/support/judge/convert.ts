import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TEST_FOLDER } from '../models';
import { testJudgeSource } from './source';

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
    // With two layers the model soon writes only commas, and each token is slow on a software adapter.
    stop_str: ['<|im_end|>', ', , ,', '\n'],
    stop_token_ids: [2],
    add_role_after_system_message: true,
  },
};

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

/**
 * Left alone, two layers put no probability on a label, and so give no verdict. This gives the first dimension one
 * job: after the line break that ends a prompt, it lifts A to D equally. The other dimensions choose among them.
 */
function leaningToLabels(stack, vocabulary) {
  return (...names) => {
    const tensor = stack(...names);
    const { bits, width } = tensor;
    if (/\.(?:o|down)_proj/.test(names[0])) bits.fill(0, 0, width);
    if (names[0] === 'model.norm.weight') bits[0] = toBits(-1000);
    if (names[0] === 'model.embed_tokens.weight') {
      for (let start = 0; start < bits.length; start += width) bits[start] = 0;
      for (const label of 'ABCD') bits[vocabulary[label] * width] = toBits(2);
      bits[vocabulary['Ċ'] * width] = toBits(-2);
    }
    return tensor;
  };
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

/** The folder of a test judge, which is written if it is missing or out of date. */
export async function testJudge(name = 'smollm2-tiny') {
  const folder = join(TEST_FOLDER, name);
  const config = join(folder, 'mlc-chat-config.json');
  if (existsSync(config) && readFileSync(config, 'utf8') === JSON.stringify(CONFIG)) return folder;
  const { stack, tokenizer } = await testJudgeSource();
  mkdirSync(folder, { recursive: true });
  const { vocab } = JSON.parse(readFileSync(tokenizer, 'utf8')).model;
  const layers = name === 'smollm2-tiny' ? parameters(leaningToLabels(stack, vocab), 2) : parameters(stack, 30);
  const shards = layers.map((tensors, index) => {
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
  copyFileSync(tokenizer, join(folder, 'tokenizer.json'));
  copyFileSync(new URL(`${name}.wasm`, import.meta.url), join(folder, 'lib.wasm'));
  writeFileSync(config, JSON.stringify(CONFIG));
  return folder;
}
