// The ONNX runtime in an empty page of Chromium, with none of the app around it.
import { copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ISOLATING_HEADERS } from '../src/cli/server';
import { inTurn, range } from '../src/core/lists';
import { launch } from '../tests/support/browser';
import { files } from '../tests/support/models';
import { ROOT, scratch } from '../tests/support/processes';
import { staticHost } from '../tests/support/static-host';
import { peer, seconds } from './probes';

/** The mean length of a claim with its sources, in faithfulness-qa. */
const PAIR_TOKENS = 275;
const [PAIRS, PRODUCTS] = [8, 60];

/** Gives a checker's loading time, the 8-bit operations a second, and pairs a second with threads and with workers. */
export async function bareRuntime({ id, graph }, width, cores) {
  const site = scratch();
  site('index.html', '<!doctype html>');
  for (const name of ['ort.wasm.min.mjs', 'ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'])
    copyFileSync(join(ROOT, 'node_modules/onnxruntime-web/dist', name), site(name));
  symlinkSync(join(ROOT, 'public', graph.narrow.file), site('checker.onnx'));
  symlinkSync(join(ROOT, 'public', graph.narrow.preparation), site('preparation.onnx'));
  symlinkSync(files.pathOf(id, graph.weights), site(graph.weights));
  await peer('matrix_graph.py', site('matrix.onnx'), String(width));
  const [host, context] = [await staticHost(site(), ISOLATING_HEADERS), await launch(site('profile'))];

  async function pageWith(threads) {
    const page = await context.newPage();
    await page.goto(host.url);
    const loading = await page.evaluate(`(async () => {
      const bytes = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
      const [first, graph, data] = [await bytes('preparation.onnx'), await bytes('checker.onnx'), await bytes('${graph.weights}')];
      const began = performance.now();
      const ort = await import('./ort.wasm.min.mjs');
      ort.env.wasm.numThreads = ${threads};
      const externalData = [{ path: '${graph.weights}', data }];
      const preparation = await ort.InferenceSession.create(first, { externalData, graphOptimizationLevel: 'disabled' });
      for (const [path, { data }] of Object.entries(await preparation.run({})))
        externalData.push({ path, data: new Uint8Array(data.buffer) });
      await preparation.release();
      const checker = await ort.InferenceSession.create(graph, { externalData });
      const loading = (performance.now() - began) / 1000;
      const matrix = await ort.InferenceSession.create(await bytes('matrix.onnx'));
      const ones = new ort.Tensor('int64', new BigInt64Array(${PAIR_TOKENS}).fill(1n), [1, ${PAIR_TOKENS}]);
      const rows = new ort.Tensor('uint8', new Uint8Array(${PAIR_TOKENS * width}), [${PAIR_TOKENS}, ${width}]);
      globalThis.read = async (times) => { while (times--) await checker.run({ input_ids: ones, attention_mask: ones }); };
      globalThis.multiply = async (times) => { while (times--) await matrix.run({ rows }); };
      await read(2);
      return loading;
    })()`);
    return { page, loading };
  }

  const { page, loading } = await pageWith(cores);
  const multiplying = await seconds(() => page.evaluate(`multiply(${PRODUCTS})`));
  const threaded = await seconds(() => page.evaluate(`read(${PAIRS})`));
  await page.close();
  const workers = await inTurn(range(cores), () => pageWith(1));
  const apart = await seconds(() => Promise.all(workers.map((one) => one.page.evaluate(`read(${PAIRS})`))));
  await context.close();
  await host.stop();
  site.remove();
  return {
    loading,
    operations: (2 * PAIR_TOKENS * width * 4 * width * PRODUCTS) / multiplying,
    withThreads: PAIRS / threaded,
    withWorkers: (cores * PAIRS) / apart,
  };
}
