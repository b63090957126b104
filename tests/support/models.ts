import { download } from '../../src/cli/download';
import { ModelFolder } from '../../src/cli/model-folder';
import { defaultModelFolder } from '../../src/cli/paths';
import { EMBEDDER } from '../../src/models/catalogue';
import { modelLibrary } from '../../src/models/source';

export const files = new ModelFolder(defaultModelFolder());

export async function ensure(...entries) {
  for (const entry of entries) {
    if (await files.manifest(entry.id)) continue;
    console.error(`Downloading ${entry.id} (${Math.round(entry.bytes / 1e6)} MB)`);
    await download(entry, files.root, () => {});
  }
}

const library = modelLibrary({ files });

export const realModels = (embedder = EMBEDDER.id) => library({ embedder });
