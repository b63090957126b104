// A page that runs a checker on a device of the test's choice. The app itself keeps checkers off a software adapter.
import glue from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import code from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { loadEntailer, setRuntimeFiles } from '../../src/models/encoders';

const bytes = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
const files = {
  manifest: async (id) => (await fetch(`${id}/manifest.json`)).json(),
  read: (id, path) => bytes(`${id}/${path}`),
  asset: (path) => bytes(`public/${path}`),
};

setRuntimeFiles({ mjs: new URL(glue, location.href).href, wasm: new URL(code, location.href).href }, 1);

globalThis.readOnGpu = async (name, page) => {
  let dispatches = 0;
  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
    dispatches++;
    dispatchWorkgroups.apply(this, counts);
  };
  const { model } = await loadEntailer(name, files, 'webgpu');
  const [readings] = await model.read([page]);
  return { readings, dispatches, hasHalves: (await navigator.gpu.requestAdapter()).features.has('shader-f16') };
};
