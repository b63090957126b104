import { existsSync, readdirSync } from 'node:fs';
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../core/errors';
import { commaList, parseFlags } from './flags';
import { ModelFolder } from '../models/model-folder';
import { entriesNamed } from './models';
import { defaultModelFolder, PACKAGE_ROOT } from '../paths';
import { pull } from '../models/pull';
import { say } from '../output/terminal';

const README = `Chambers, with its models. It needs Node 20.19, or 22.12 or later, and no network.

Run this in the folder, then open the address that it prints:

    node start.js
`;

export async function packCommand(args: string[]): Promise<number> {
  const {
    values: flags,
    positionals: [target],
  } = parseFlags('pack', args);
  if (!target) throw new InputError('Name the folder to write. See: chambers pack --help');
  if (existsSync(target) && readdirSync(target).length) throw new InputError(`${target} is not empty.`);
  const source = new ModelFolder(flags.models ?? defaultModelFolder());
  const entries = await entriesNamed(commaList(flags.with ?? ['quick']));
  for (const entry of entries) {
    const manifest = await source.manifest(entry.id);
    if (!manifest || (await source.damage(manifest)).length) await pull(entry, source);
  }
  for (const { id } of entries) await cp(join(source.root, id), join(target, 'models', id), { recursive: true });
  for (const path of ['dist/app', 'dist/cli', 'LICENSE'])
    await cp(join(PACKAGE_ROOT, path), join(target, path), { recursive: true });
  await writeFile(join(target, 'package.json'), '{ "type": "module", "private": true }\n');
  await writeFile(join(target, 'start.js'), "import './dist/cli/main.js';\n");
  await writeFile(join(target, 'README.txt'), README);
  say(`Written. Run it with: node ${join(target, 'start.js')}`);
  return 0;
}
