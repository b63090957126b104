import { Halt } from '../../core/errors';
import { inTurn } from '../../core/lists';
import type { ModelSource, Port } from '../../core/ports';
import type { Setup } from '../../core/run';
import { CHECKERS, embedderNamed } from '../../models/catalogue';
import { inspectGpu, precisionFor, whyUnfit } from '../../models/device';
import { SERVER_JUDGE } from '../../models/server-api';
import { modelLibrary, type ModelLibrary } from '../../models/source';
import { localJudge } from '../models/choose-judge';
import { ModelFolder } from '../models/model-folder';
import { holdWebGpu, releaseWebGpu } from '../models/node-webgpu';
import { pull } from '../models/pull';
import { say } from '../output/terminal';
import { defaultModelFolder } from '../paths';
import type { Settings } from './settings';

export const modelFolderOf = ({ models }: Pick<Settings, 'models'>): ModelFolder =>
  new ModelFolder(models ?? defaultModelFolder());

async function chooseJudge({ judge = 'default', judgeLibrary }: Settings, folder: ModelFolder) {
  const gpu = await inspectGpu();
  if (!gpu.usable) throw new Halt(`${gpu.reason} Quick mode and --judge-url work without it.`);
  if (gpu.software)
    say(`Warning: ${gpu.name} is the CPU standing in for a graphics device, so the judge will be very slow.`);
  const chosen = await localJudge(judge, folder, judgeLibrary, precisionFor(gpu));
  const misfit = chosen.entry && whyUnfit(chosen.entry, gpu);
  if (misfit) throw new Halt(misfit);
  return chosen;
}

/** The models that are in memory under Node. Each stays there until `dispose`. */
export class NodeModels {
  /** By the folder that the models come from. */
  private readonly libraries = new Map<string, ModelLibrary>();

  /** Fetches the files that these ports need. The source then loads each model on first use. */
  async open(setup: Setup, ports: Port[], settings: Settings): Promise<{ source: ModelSource; judge?: string }> {
    const [{ server, models, signal }, files] = [settings, modelFolderOf(settings)];
    const isJudged = ports.includes('judge');
    if (isJudged && !server) await holdWebGpu(this);
    const judge = !isJudged ? undefined : server ? { id: SERVER_JUDGE } : await chooseJudge(settings, files);
    const entries = {
      entailer: setup.checker && CHECKERS[setup.checker],
      foreignEntailer: CHECKERS.multilingual,
      embedder: embedderNamed(setup.embedder),
      judge: judge?.entry,
    };
    for (const entry of ports.flatMap((port) => entries[port] ?? [])) {
      if (await files.manifest(entry.id)) continue;
      if (models)
        throw new Halt(
          `The model ${entry.id} is not in ${models}. Fetch it with: chambers models pull ${entry.id} --to ${models}${entry.role === 'entailer' ? '\nOr name a checker that is there, with --checker.' : ''}`,
        );
      await pull(entry, files);
    }
    const library = this.libraries.get(files.root) ?? modelLibrary({ files });
    this.libraries.set(files.root, library);
    return { source: library({ ...setup, judge: judge?.id }, server && { ...server, signal }), judge: judge?.id };
  }

  async dispose(): Promise<void> {
    await inTurn([...this.libraries.values()], (library) => library.dispose());
    this.libraries.clear();
    await releaseWebGpu(this);
  }
}
