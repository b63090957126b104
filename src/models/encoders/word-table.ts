// A checker's word embeddings, looked up here: a GPU without 16-bit arithmetic cannot gather the publishers' rows.

const TENSOR = 'deberta.embeddings.word_embeddings.weight';

interface Stored {
  dtype: 'F16' | 'F32';
  shape: [words: number, width: number];
  data_offsets: [start: number, end: number];
}

export interface WordTable {
  width: number;
  /** The tokens' embeddings, one after another. */
  rows(ids: readonly number[]): Float32Array;
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 0x1f, (bits & 0x3ff) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction);
}

function tableOf(stored: Uint16Array | Float32Array, width: number): WordTable {
  const halves = stored instanceof Uint16Array && Float32Array.from({ length: 2 ** 16 }, (_, bits) => fromHalf(bits));
  return {
    width,
    rows(ids) {
      const rows = new Float32Array(ids.length * width);
      ids.forEach((id, index) => rows.set(stored.subarray(id * width, (id + 1) * width), index * width));
      return halves ? rows.map((bits) => halves[bits] ?? 0) : rows;
    },
  };
}

/** Copies the table out of a safetensors file, so that the rest of the file can be freed. */
export function wordTableIn({ buffer, byteOffset }: Uint8Array<ArrayBuffer>): WordTable {
  const headerBytes = Number(new DataView(buffer, byteOffset).getBigUint64(0, true));
  const header = new TextDecoder().decode(new Uint8Array(buffer, byteOffset + 8, headerBytes));
  const { dtype, shape, data_offsets: offsets } = (JSON.parse(header) as Record<typeof TENSOR, Stored>)[TENSOR];
  const first = byteOffset + 8 + headerBytes;
  const copy = buffer.slice(first + offsets[0], first + offsets[1]);
  return tableOf(dtype === 'F16' ? new Uint16Array(copy) : new Float32Array(copy), shape[1]);
}
