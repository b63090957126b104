import { judgesIn, type JudgePrecision, type ModelEntry } from './catalogue';

export interface UsableGpu {
  usable: true;
  name: string;
  /** The CPU standing in for a GPU: correct, and far too slow for real work. */
  software: boolean;
  halfPrecision: boolean;
  /** The largest buffer, in bytes. WebGPU does not tell how much memory there is; this is the best hint. */
  maxBuffer: number;
  /** The most bytes that WebLLM can bind at once here. */
  maxBinding: number;
  /** It shares the computer's memory, and is slow. */
  integrated?: boolean;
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
    // WebLLM asks for 1 GiB, and settles for 128 MiB on any device that offers less.
    maxBinding: limits.maxStorageBufferBindingSize >= GIB ? GIB : GIB / 8,
    integrated:
      /intel|qualcomm|adreno|mali|\barm\b|radeon(?:\(tm\))? graphics/i.test(`${name} ${info.vendor}`) &&
      !/\barc\b|hpg/i.test(`${name} ${info.architecture}`),
  };
}

export async function inspectGpu(): Promise<Gpu> {
  const { gpu } = (globalThis as { navigator?: { gpu?: GPU } }).navigator ?? {};
  if (!gpu) return { usable: false, reason: 'This browser has no WebGPU, which a judge needs.' };
  return describeAdapter(await gpu.requestAdapter({ powerPreference: 'high-performance' }));
}

export const precisionFor = (gpu: Gpu): JudgePrecision => (gpu.usable && !gpu.halfPrecision ? 'q4f32_1' : 'q4f16_1');

const fits = ({ largestTensor = 0 }: Pick<ModelEntry, 'largestTensor'>, gpu: UsableGpu): boolean =>
  largestTensor <= gpu.maxBinding;

/** Never the large judge: limits cannot show that its memory is there. */
export function recommendedJudge(gpu: Gpu): ModelEntry | undefined {
  if (!gpu.usable) return undefined;
  const isRoomy = !gpu.software && !gpu.integrated && gpu.halfPrecision && gpu.maxBuffer >= 1.99 * GIB;
  return judgesIn(precisionFor(gpu))
    .slice(Number(isRoomy))
    .find((entry) => fits(entry, gpu));
}

/** A tensor that cannot be bound raises no error: it reads as zeros, and every token gets the same odds. */
export function whyUnfit(entry: Pick<ModelEntry, 'id' | 'largestTensor'>, gpu: Gpu): string | undefined {
  if (!gpu.usable || fits(entry, gpu)) return undefined;
  const megabytes = (bytes = 0): string => `${Math.round(bytes / 1e6)} MB`;
  return `This graphics device cannot hold ${entry.id}: one part of it has ${megabytes(entry.largestTensor)}, and the device takes ${megabytes(gpu.maxBinding)} at a time. ${recommendedJudge(gpu)?.id} would fit.`;
}
