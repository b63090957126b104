// The build copies this to dist/runtime/index.cjs, beside Microsoft's ONNX Runtime (MIT licence) in two forms.
const { existsSync } = require('node:fs');
const { availableParallelism } = require('node:os');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');

if (existsSync(join(__dirname, 'native/bin/napi-v6', process.platform, process.arch))) {
  module.exports = require('./native');
} else {
  // Intel Macs, among others, have no native build. They run the slower WebAssembly one, as the app does.
  module.exports = require('./wasm/ort.node.min.js');
  module.exports.env.wasm.wasmPaths = pathToFileURL(join(__dirname, 'wasm/')).href;
  module.exports.env.wasm.numThreads = Math.min(4, availableParallelism());
}
