import { InputError } from '../../core/errors';
import type { Hasher } from '../../core/hash';
import { inTurn, unique } from '../../core/lists';
import { CATALOGUE, type FileFacts } from '../catalogue';
import { MANIFEST, parseManifest, type Manifest } from '../files';
import { CHAT_CONFIG, checkJudgeFiles, folderManifest, isJudgeFile } from '../judge/folder';
import { offerOf, type Offer } from './install';

async function manifestOf(folder: string, files: ReadonlyMap<string, File>, hashOf: Hasher): Promise<Manifest> {
  const stated = files.get(MANIFEST);
  if (stated) {
    const manifest = parseManifest(await stated.text());
    if (!manifest) throw new InputError(`${folder}${MANIFEST} is damaged. Pull that model again.`);
    // The catalogue's hashes outrank a folder's own word.
    return { ...manifest, ...CATALOGUE.find(({ id }) => id === manifest.id)?.pinned };
  }
  const [name, paths] = [folder.split('/').at(-2) ?? 'judge', [...files.keys()].filter(isJudgeFile)];
  checkJudgeFiles(name, paths);
  const facts = await inTurn(paths, async (path): Promise<[string, FileFacts]> => {
    const file = files.get(path) as File;
    return [path, { size: file.size, sha256: await hashOf({ blob: file, kind: 'sha256' }) }];
  });
  return folderManifest(name, Object.fromEntries(facts), (await files.get(CHAT_CONFIG)?.text()) ?? '');
}

/** The models in a folder that the user chose: those written by `chambers models pull`, or an MLC model. */
export async function offersInFolder(chosen: readonly File[], hashOf: Hasher): Promise<Offer[]> {
  const marks = chosen.filter(({ name }) => name === MANIFEST || name === CHAT_CONFIG);
  const folders = unique(marks.map(({ webkitRelativePath: path, name }) => path.slice(0, -name.length)));
  if (!folders.length)
    throw new InputError(`That folder holds no model: there is no ${MANIFEST} or ${CHAT_CONFIG} in it.`);
  return inTurn(folders, async (folder) => {
    const within = chosen.filter(({ webkitRelativePath: path }) => path.startsWith(folder));
    const files = new Map(within.map((file) => [file.webkitRelativePath.slice(folder.length), file]));
    return offerOf(await manifestOf(folder, files, hashOf), (path) => {
      const file = files.get(path);
      return file ? Promise.resolve(file) : Promise.reject(new InputError(`${folder} lacks ${path}.`));
    });
  });
}
