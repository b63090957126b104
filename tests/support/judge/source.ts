import { readFileSync } from 'node:fs';
import { ModelFolder } from '../../../src/cli/models/model-folder';
import { ensure, TEST_FOLDER } from '../models';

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

/** The publisher's weights and the path of its tokenizer, which are downloaded if they are not here. */
export async function testJudgeSource() {
  const folder = new ModelFolder(TEST_FOLDER);
  await ensure([SOURCE], folder);
  return {
    stack: tensorsIn(folder.pathOf(SOURCE.id, 'model.safetensors')),
    tokenizer: folder.pathOf(SOURCE.id, 'tokenizer.json'),
  };
}
