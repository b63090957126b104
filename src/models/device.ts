import { judgesIn, type JudgePrecision, type ModelEntry } from './catalogue';

export interface UsableGpu {
  usable: true;
  name: string;
  /** The CPU standing in for a GPU: correct, and far too slow for real work. */
  software: boolean;
  halfPrecision: boolean;
  /** The largest buffer, in bytes. WebGPU does not tell how much memory there is; this is the best hint. */
  maxBuffer: number;
}

export type Gpu = UsableGpu | { usable: false; reason: string };

const GIB = 2 ** 30;
const NEEDS = [
  ['maxStorageBuffersPerShaderStage', 10, 'storage buffers'],
  ['maxComputeWorkgroupStorageSize', 32 << 10, 'bytes of workgroup storage'],
] as const;

export function describeAdapter(adapter: GPUAdapter | null): Gpu {
  if (!adapter)
    return {
      usable: false,
      reason: 'WebGPU finds no graphics device here. It may be turned off, or the driver may be blocked.',
    };
  const { limits, info, features } = adapter;
  const lacking = NEEDS.find(([limit, least]) => limits[limit] < least);
  if (lacking) {
    const [limit, least, unit] = lacking;
    return {
      usable: false,
      reason: `This graphics device offers ${limits[limit]} ${unit}, and a judge needs ${least}.`,
    };
  }
  const name = info.description || [info.vendor, info.architecture].filter(Boolean).join(' ') || 'unnamed device';
  return {
    usable: true,
    name,
    software:
      info.isFallbackAdapter ||
      /swiftshader|llvmpipe|lavapipe|basic render/i.test(`${name} ${info.architecture} ${info.device}`),
    halfPrecision: features.has('shader-f16'),
    maxBuffer: Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize * 2),
  };
}

export async function inspectGpu(): Promise<Gpu> {
  const { gpu } = (globalThis as { navigator?: { gpu?: GPU } }).navigator ?? {};
  if (!gpu) return { usable: false, reason: 'This browser has no WebGPU, which a judge needs.' };
  return describeAdapter(await gpu.requestAdapter({ powerPreference: 'high-performance' }));
}

export const precisionFor = (gpu: Gpu): JudgePrecision => (gpu.usable && !gpu.halfPrecision ? 'q4f32_1' : 'q4f16_1');

/** Never the large judge: limits cannot show that its memory is there. */
export function recommendedJudge(gpu: Gpu): ModelEntry | undefined {
  const isRoomy = gpu.usable && !gpu.software && gpu.halfPrecision && gpu.maxBuffer >= 1.99 * GIB;
  return gpu.usable ? judgesIn(precisionFor(gpu))[isRoomy ? 1 : 0] : undefined;
}
