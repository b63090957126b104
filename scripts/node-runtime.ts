// Ships the ONNX runtime for Node inside the package. As a dependency, its install script would download CUDA
// libraries, which Chambers never uses, and `npm install` would fail on a machine that reaches only its registry.
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const FOLDER = 'dist/runtime';
const NATIVE_FILES = ['dist', 'bin', 'package.json', 'README.md'];
const WASM_FILES = ['ort.node.min.js', 'ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'];

/** In transformers.js's build for Node. It would load `sharp` for images, and Chambers gives it none. */
const REPLACEMENTS = {
  'requireFromHere("onnxruntime-node")': 'requireFromHere("../runtime/index.cjs")',
  'import sharp from "sharp";': 'const sharp = () => { throw new Error("Images are not supported."); };',
};

export const nodeRuntime: Plugin = {
  name: 'node-runtime',
  transform: {
    filter: { id: /transformers\.node\.mjs$/ },
    handler: (code) =>
      Object.entries(REPLACEMENTS).reduce((changed, [old, replacement]) => {
        if (!changed.includes(old)) throw new Error(`transformers.js no longer has ${old}`);
        return changed.replace(old, replacement);
      }, code),
  },
  writeBundle() {
    rmSync(FOLDER, { recursive: true, force: true });
    for (const name of NATIVE_FILES)
      cpSync(`node_modules/onnxruntime-node/${name}`, `${FOLDER}/native/${name}`, { recursive: true });
    for (const name of WASM_FILES) cpSync(`node_modules/onnxruntime-web/dist/${name}`, `${FOLDER}/wasm/${name}`);
    cpSync('src/cli/models/onnx-runtime.cjs', `${FOLDER}/index.cjs`);
    writeFileSync(`${FOLDER}/wasm/package.json`, '{ "type": "commonjs" }\n');
  },
};
