import { createRequire } from 'node:module';
import { Halt, messageOf } from '../../core/errors';

let prepared: Promise<void> | undefined;

async function prepare(): Promise<void> {
  const dawn = await import('webgpu').catch((error: unknown) => {
    throw new Halt(
      `A judge on the command line needs the optional "webgpu" package, which did not load: ${messageOf(error)}`,
    );
  });
  Object.defineProperty(globalThis, 'navigator', { value: { gpu: dawn.create([]) }, configurable: true });
  // WebLLM's bundle was built for browsers, and its Emscripten glue looks for these.
  Object.assign(globalThis, dawn.globals, { location: new URL(import.meta.url), createRequire, __dirname: '.' });
}

/** Gives Node a WebGPU device, through Dawn. Dawn then keeps the process alive until it is told to exit. */
export const prepareWebGpu = (): Promise<void> => (prepared ??= prepare());
