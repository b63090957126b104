// Gives Node a WebGPU device, through Dawn. Dawn keeps the process alive for as long as anything refers to it.
import { createRequire } from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Halt, messageOf } from '../../core/errors';

const holders = new Set<object>();

export async function holdWebGpu(holder: object): Promise<void> {
  const dawn = await import('webgpu').catch((error: unknown) => {
    throw new Halt(
      `A judge on the command line needs the optional "webgpu" package, which did not load: ${messageOf(error)}`,
    );
  });
  if (!holders.size) {
    if (!('navigator' in globalThis)) Object.assign(globalThis, { navigator: {} });
    Object.defineProperty(navigator, 'gpu', { value: dawn.create([]), configurable: true });
    // WebLLM's bundle was built for browsers, and its Emscripten glue looks for these.
    Object.assign(globalThis, dawn.globals, { location: new URL(import.meta.url), createRequire, __dirname: '.' });
  }
  holders.add(holder);
}

export async function releaseWebGpu(holder: object): Promise<void> {
  if (!holders.delete(holder) || holders.size) return;
  Reflect.deleteProperty(navigator, 'gpu');
  // Dawn lets go only when its objects are collected, which an idle process would never get round to.
  await nextTurn();
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}
