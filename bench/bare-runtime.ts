// The ONNX runtime in an empty page of Chromium, with none of the app around it.
import { copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ISOLATING_HEADERS } from '../src/cli/server';
import { launch } from '../tests/support/browser';
import { files } from '../tests/support/models';
import { ROOT, scratch } from '../tests/support/processes';
import { staticHost } from '../tests/support/static-host';
import { peer, seconds } from './probes';

/** About the length of a passage in faithfulness-qa. */
const TOKENS = 120;
const PRODUCTS = 120;

/** Gives a checker's loading time, and the 8-bit operations a second. */
export async function bareRuntime({ id, graph }, width, cores) {
  const site = scratch();
  site('index.html', '<!doctype html>');
  for (const name of ['ort.wasm.min.mjs', 'ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'])
    copyFileSync(join(ROOT, 'node_modules/onnxruntime-web/dist', name), site(name));
  symlinkSync(join(ROOT, 'public', graph.narrow.file), site('checker.onnx'));
  symlinkSync(join(ROOT, 'public', graph.narrow.preparation), site('preparation.onnx'));
  symlinkSync(files.pathOf(id, graph.weights), site(graph.weights));
  symlinkSync(join(ROOT, 'public', graph.trained), site('trained.safetensors'));
  await peer('matrix_graph.py', site('matrix.onnx'), String(width));
  const [host, context] = [await staticHost(site(), ISOLATING_HEADERS), await launch(site('profile'))];

  const page = await context.newPage();
  await page.goto(host.url);
  const loading = await page.evaluate(`(async () => {
    const bytes = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
    const [first, graph] = [await bytes('preparation.onnx'), await bytes('checker.onnx')];
    const externalData = [];
    for (const path of ['${graph.weights}', 'trained.safetensors']) externalData.push({ path, data: await bytes(path) });
    const began = performance.now();
    const ort = await import('./ort.wasm.min.mjs');
    ort.env.wasm.numThreads = ${cores};
    const preparation = await ort.InferenceSession.create(first, { externalData, graphOptimizationLevel: 'disabled' });
    for (const [path, { data }] of Object.entries(await preparation.run({})))
      externalData.push({ path, data: new Uint8Array(data.buffer) });
    await preparation.release();
    await ort.InferenceSession.create(graph, { externalData });
    const loading = (performance.now() - began) / 1000;
    const matrix = await ort.InferenceSession.create(await bytes('matrix.onnx'));
    const rows = new ort.Tensor('uint8', new Uint8Array(${TOKENS * width}), [${TOKENS}, ${width}]);
    globalThis.multiply = async (times) => { while (times--) await matrix.run({ rows }); };
    await multiply(${PRODUCTS});
    return loading;
  })()`);
  const multiplying = await seconds(() => page.evaluate(`multiply(${PRODUCTS})`));
  await context.close();
  await host.stop();
  site.remove();
  return { loading, operations: (2 * TOKENS * width * 4 * width * PRODUCTS) / multiplying };
}
