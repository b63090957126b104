import { join } from 'node:path';
import { download } from '../../src/cli/models/download';
import { ModelFolder } from '../../src/cli/models/model-folder';
import { defaultModelFolder } from '../../src/cli/paths';
import { EMBEDDER } from '../../src/models/catalogue';
import { modelLibrary } from '../../src/models/source';

export const files = new ModelFolder(defaultModelFolder());

/** Beside the app's models, so that test judges never show up in the app. */
export const TEST_FOLDER = join(files.root, '..', 'test-models');

export async function ensure(entries, folder = files) {
  for (const entry of entries) {
    if (await folder.manifest(entry.id)) continue;
    console.error(`Downloading ${entry.id} (${Math.round(entry.bytes / 1e6)} MB)`);
    await download(entry, folder.root, () => {});
  }
}

const library = modelLibrary({ files });

export const realModels = (checker = 'standard') => library({ embedder: EMBEDDER.id, checker });

const wideFiles = Object.assign(Object.create(files), { asset: (path) => files.asset(path.replace('-8bit', '')) });

/** With the 32-bit graphs that a graphics device runs, where a CPU would get their 8-bit forms. */
export const wideModels = (checker) => modelLibrary({ files: wideFiles })({ embedder: EMBEDDER.id, checker });
