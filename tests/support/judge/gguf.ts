// Writes the test judge in llama.cpp's format, GGUF version 3.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../../../src/core/lists';
import { TEST_FOLDER } from '../models';
import { testJudgeSource } from './source';

const [LAYERS, HEAD_WIDTH, ALIGNMENT] = [30, 64, 32];
/** A build without vector instructions is several times slower with 16-bit weights. */
const F32 = 0;

const bytes = (Kind, ...values) => Buffer.from(Kind.from(values).buffer);
const u32 = (value) => bytes(Uint32Array, value);
const u64 = (value) => bytes(BigUint64Array, BigInt(value));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);

/** A value is its type's number, then its bytes. */
const whole = (value) => [u32(4), u32(value)];
const real = (value) => [u32(6), bytes(Float32Array, value)];
const flag = (value) => [u32(7), bytes(Uint8Array, value)];
const text = (value) => [u32(8), string(value)];
const list = (type, items) => [u32(9), u32(type), u64(items.length), Buffer.concat(items)];

function metadata({ model: { vocab, merges }, added_tokens }) {
  const tokens = Object.keys(vocab).sort((a, b) => vocab[a] - vocab[b]);
  const control = new Set(added_tokens.map(({ content }) => content));
  return Object.entries({
    'general.architecture': text('llama'),
    'llama.block_count': whole(LAYERS),
    'llama.context_length': whole(8192),
    'llama.embedding_length': whole(576),
    'llama.feed_forward_length': whole(1536),
    'llama.attention.head_count': whole(9),
    'llama.attention.head_count_kv': whole(3),
    'llama.attention.layer_norm_rms_epsilon': real(1e-5),
    'llama.rope.freq_base': real(100_000),
    'tokenizer.ggml.model': text('gpt2'),
    'tokenizer.ggml.pre': text('smollm'),
    'tokenizer.ggml.tokens': list(8, tokens.map(string)),
    'tokenizer.ggml.token_type': list(
      5,
      tokens.map((token) => u32(control.has(token) ? 3 : 1)),
    ),
    'tokenizer.ggml.merges': list(8, merges.map(string)),
    'tokenizer.ggml.bos_token_id': whole(1),
    'tokenizer.ggml.eos_token_id': whole(2),
    'tokenizer.ggml.add_bos_token': flag(0),
    'tokenizer.chat_template': text('chatml'),
  });
}

/** Rotary embedding pairs row i of a head with row i + 32 in the publisher's weights, and with its neighbour in llama.cpp. */
function paired({ bits, width }) {
  const moved = new Uint16Array(bits.length);
  for (const row of range(bits.length / width)) {
    const within = row % HEAD_WIDTH;
    const from = row - within + (within >> 1) + ((within & 1) * HEAD_WIDTH) / 2;
    moved.set(bits.subarray(from * width, (from + 1) * width), row * width);
  }
  return { bits: moved, width };
}

const widened = (bfloat16) => new Uint32Array(bfloat16).map((bits) => bits << 16);

function tensors(stack) {
  const weight = (name) => stack(`model.${name}.weight`);
  const matrix = (name, { bits, width }) => ({ name, shape: [width, bits.length / width], data: widened(bits) });
  const norm = (name, { bits }) => ({ name, shape: [bits.length], data: widened(bits) });
  const layer = (index) => {
    const [block, own] = [`blk.${index}`, (name) => weight(`layers.${index}.${name}`)];
    return [
      norm(`${block}.attn_norm`, own('input_layernorm')),
      norm(`${block}.ffn_norm`, own('post_attention_layernorm')),
      ...['q', 'k'].map((part) => matrix(`${block}.attn_${part}`, paired(own(`self_attn.${part}_proj`)))),
      matrix(`${block}.attn_v`, own('self_attn.v_proj')),
      matrix(`${block}.attn_output`, own('self_attn.o_proj')),
      ...['gate', 'up', 'down'].map((part) => matrix(`${block}.ffn_${part}`, own(`mlp.${part}_proj`))),
    ];
  };
  return [
    matrix('token_embd', weight('embed_tokens')),
    norm('output_norm', weight('norm')),
    ...range(LAYERS).flatMap(layer),
  ];
}

/** The file's path. Every tensor's size is a multiple of the alignment, so only the header is padded. */
export async function testJudgeGguf() {
  const path = join(TEST_FOLDER, 'smollm2-135m.gguf');
  if (existsSync(path)) return path;
  const { stack, tokenizer } = await testJudgeSource();
  const [facts, all] = [metadata(JSON.parse(readFileSync(tokenizer, 'utf8'))), tensors(stack)];
  let end = 0;
  const header = Buffer.concat([
    ...[Buffer.from('GGUF'), u32(3), u64(all.length), u64(facts.length)],
    ...facts.flatMap(([key, value]) => [string(key), ...value]),
    ...all.flatMap(({ name, shape, data: { byteLength: size } }) => [
      string(`${name}.weight`),
      u32(shape.length),
      ...shape.map(u64),
      u32(F32),
      u64((end += size) - size),
    ]),
  ]);
  const padding = Buffer.alloc(-header.length & (ALIGNMENT - 1));
  writeFileSync(`${path}.part`, Buffer.concat([header, padding, ...all.map(({ data }) => Buffer.from(data.buffer))]));
  renameSync(`${path}.part`, path);
  return path;
}
