import { Halt } from '../../core/errors';
import type { Judge, Loaded } from '../../core/ports';
import { inspectGpu, whyUnfit } from '../device';
import { requireManifest, type ModelFiles, readJson } from '../files';
import { loadEngine } from './engine';
import { rollsBackExactly, knownAnswers } from './known-answers';
import { TokenJudge, type Engine } from './token-judge';
import { TENSOR_INDEX } from './folder';

/** Loads a WebLLM judge, and tests it on this device. */
export async function loadLocalJudge(id: string, files: ModelFiles): Promise<Loaded<Judge> & Pick<Engine, 'unload'>> {
  const manifest = await requireManifest(files, id);
  const gpu = await inspectGpu();
  if (!gpu.usable) throw new Halt(gpu.reason);
  if (manifest.precision.includes('f16') && !gpu.halfPrecision) {
    throw new Halt(`${id} needs 16-bit arithmetic, which this graphics device lacks. Choose its q4f32_1 build.`);
  }
  const { records } = await readJson<{ records: { records: { nbytes: number }[] }[] }>(files, id, TENSOR_INDEX);
  const largestTensor = Math.max(...records.flatMap((shard) => shard.records.map(({ nbytes }) => nbytes)));
  const misfit = whyUnfit({ id, largestTensor }, gpu);
  if (misfit) throw new Halt(misfit);
  const engine = await loadEngine(manifest, files);
  const judge = new TokenJudge(engine);
  judge.rollsBack = await rollsBackExactly(judge);
  const { warning } = await knownAnswers(judge);
  const { revision, precision } = manifest;
  const device = `WebGPU (${gpu.name})`;
  return {
    model: judge,
    unload: engine.unload,
    record: {
      id,
      revision,
      precision,
      device,
      rollback: judge.rollsBack,
      ...(warning && { warning, failedCheck: true }),
    },
  };
}
