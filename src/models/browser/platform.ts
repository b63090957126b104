import gpuGlue from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import gpuCode from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import cpuGlue from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import cpuCode from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import { inspectGpu } from '../device';
import type { ServerSettings } from '../judge/chat-server';
import type { ServerConfig } from '../server-api';
import { MOVED_TO_CPU, type Platform } from '../source';
import { browserFiles } from './files';

export interface Surroundings {
  /** The address of the app's folder. */
  base: string;
  judgeServer?: ServerConfig['judgeServer'];
  /** Keeps the encoders off the GPU, as after a fault there. */
  cpuOnly?: boolean;
  filesInMemory: ReadonlyMap<string, Blob>;
}

/** Beyond this, threads wait for memory and for each other. */
const MOST_THREADS = 6;

/** The user's own judge, as the local server relays it. */
export const relayedServer = ({ base, judgeServer }: Surroundings): ServerSettings | undefined =>
  judgeServer && { ...judgeServer, url: new URL('api/judge', base).href, shownAs: judgeServer.url };

export function browserPlatform({ base, cpuOnly }: Surroundings): Platform {
  async function prepare(): ReturnType<Required<Platform>['prepareEncoders']> {
    const gpu = await inspectGpu();
    const onGpu = !cpuOnly && gpu.usable && !gpu.software;
    const { setRuntimeFiles } = await import('../encoders');
    const cores = navigator.hardwareConcurrency;
    const threads = crossOriginIsolated ? Math.min(MOST_THREADS, cores > 4 ? Math.max(4, cores >> 1) : cores) : 1;
    const [glue, code] = onGpu ? [gpuGlue, gpuCode] : [cpuGlue, cpuCode];
    // The development server gives paths, which a worker made from a blob cannot resolve.
    setRuntimeFiles({ mjs: new URL(glue, base).href, wasm: new URL(code, base).href }, threads);
    return { device: onGpu ? 'webgpu' : 'cpu', warning: cpuOnly ? MOVED_TO_CPU : undefined };
  }
  let prepared: ReturnType<typeof prepare> | undefined;
  return {
    files: browserFiles(base),
    prepareEncoders: () => (prepared ??= prepare()),
  };
}
