import { fileCache } from '../src/cli/run/file-cache';
import { ModelFolder } from '../src/cli/models/model-folder';
import { defaultCacheFolder, defaultModelFolder } from '../src/cli/paths';
import { pull } from '../src/cli/models/pull';
import type { CheckerName, Ports } from '../src/core/ports';
import { cachedModels } from '../src/evaluation/cached-models';
import { portsFor } from '../src/evaluation/cells';
import { CHECKERS, EMBEDDER, type ModelEntry } from '../src/models/catalogue';
import { modelLibrary } from '../src/models/source';

export const files = new ModelFolder(defaultModelFolder());
const library = modelLibrary({ files });

/** The folder of a model's files, which are downloaded if they are missing. */
export async function pulled(entry: ModelEntry): Promise<string> {
  if (!(await files.manifest(entry.id))) await pull(entry, files);
  return files.pathOf(entry.id, '');
}

/** Quick mode's real models, with their calls kept on disk. */
export async function quickPorts(checker: CheckerName, embedder = EMBEDDER): Promise<Ports> {
  for (const entry of [CHECKERS[checker], embedder]) await pulled(entry);
  const models = cachedModels(library({ checker, embedder: embedder.id }), fileCache(defaultCacheFolder()));
  return portsFor(models, 'quick', { method: {}, checker });
}
