import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { bytes } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { inTurn } from '../../core/lists';
import { CATALOGUE, CHECKERS, EMBEDDER, MULTILINGUAL_EMBEDDER, type ModelEntry } from '../../models/catalogue';
import { sizeOf } from '../../models/files';
import { commaList, parseFlags } from './flags';
import { modelEntry } from '../models/choose-judge';
import { ModelFolder } from '../models/model-folder';
import { defaultModelFolder } from '../paths';
import { pull } from '../models/pull';
import { printLine, say } from '../output/terminal';

const GROUPS = new Map([
  ['quick', { checker: 'standard', embedder: EMBEDDER }],
  ['multilingual', { checker: 'multilingual', embedder: MULTILINGUAL_EMBEDDER }],
] as const);

export const entriesNamed = async (names: readonly string[], library?: string): Promise<ModelEntry[]> =>
  (
    await inTurn(names, async (name) => {
      const group = GROUPS.get(name as 'quick');
      return group ? [CHECKERS[group.checker], group.embedder] : [await modelEntry(name, library)];
    })
  ).flat();

async function list(folder: ModelFolder): Promise<void> {
  const [stored, parts] = [await folder.list(), await folder.parts()];
  for (const manifest of stored)
    await printLine(
      [manifest.id, manifest.role, bytes(sizeOf(manifest)), `stored at revision ${manifest.revision.slice(0, 8)}`].join(
        '\t',
      ),
    );
  for (const { id, role, bytes: size } of CATALOGUE) {
    if (!stored.some((manifest) => manifest.id === id))
      await printLine(
        [id, role, bytes(size), parts[id] ? `incomplete, with ${bytes(parts[id])}` : 'not downloaded'].join('\t'),
      );
  }
}

async function idsNamed(names: readonly string[], folder: ModelFolder): Promise<string[]> {
  const stored = await folder.ids();
  const others = await entriesNamed(names.filter((name) => !stored.includes(name)));
  return names.length ? [...names.filter((name) => stored.includes(name)), ...others.map(({ id }) => id)] : stored;
}

async function verify(ids: readonly string[], folder: ModelFolder): Promise<number> {
  if (!ids.length) throw new InputError(`There are no models in ${folder.root}.`);
  const faults = await inTurn(ids, async (id) => {
    const manifest = await folder.statedManifest(id);
    const damage = manifest ? await folder.damage(manifest) : ['all of it'];
    say(damage.length ? `${id} is missing or damaged: ${damage.join(', ')}. Pull it again.` : `${id} is whole.`);
    return damage;
  });
  return faults.flat().length ? 2 : 0;
}

export async function modelsCommand(args: string[]): Promise<number> {
  const {
    values: flags,
    positionals: [action = 'list', ...rest],
  } = parseFlags('models', args);
  const [folder, names] = [new ModelFolder(flags.to ?? flags.models ?? defaultModelFolder()), commaList(rest)];
  if (action === 'verify') return verify(await idsNamed(names, folder), folder);
  if (action === 'list') await list(folder);
  else if (action !== 'pull' && action !== 'delete')
    throw new InputError(`"${action}" should be list, pull, verify or delete.`);
  else if (!names.length) throw new InputError(`Name the models to ${action}. See: chambers models --help`);
  else if (action === 'pull')
    for (const entry of await entriesNamed(names, flags['judge-library'])) await pull(entry, folder);
  else
    for (const id of await idsNamed(names, folder)) await rm(join(folder.root, id), { recursive: true, force: true });
  return 0;
}
