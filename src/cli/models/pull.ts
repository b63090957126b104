import { bytes, percent } from '../../analysis/wording';
import type { ModelEntry } from '../../models/catalogue';
import { download } from './download';
import type { ModelFolder } from './model-folder';
import { progressLine, say } from '../output/terminal';

export async function pull(entry: ModelEntry, folder: ModelFolder): Promise<void> {
  say(`Downloading ${entry.id}${entry.bytes ? ` (${bytes(entry.bytes)})` : ''} into ${folder.root}`);
  const show = progressLine();
  await download(entry, folder.root, ({ loaded, total }) =>
    show(() => `${entry.id}: ${percent(loaded / total)} of ${bytes(total)}`),
  );
}
