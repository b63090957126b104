import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { plural } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { hashOf } from '../../core/hash';
import { byName, unique } from '../../core/lists';
import { TEST_SET } from '../../core/test-set';
import { checkTotalSize, isTableName, type Part } from '../../import/several-files';
import type { Flags } from '../commands/flags';
import { say } from '../output/terminal';
import { readInput, type Input } from './data-file';

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** The files named, and the tables in the folders named and below them, but for hidden ones. A folder with none stays, to be refused. */
export function filesAmong(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    if (!isFolder(path)) return path;
    const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter(
      (name) => !/(?:^|[\\/])\./.test(name),
    );
    const files = names
      .sort(byName)
      .map((name) => join(path, name))
      .filter((file) => !isFolder(file));
    const [tables, others] = [files.filter(isTableName), files.filter((file) => !isTableName(file))];
    if (!tables.length) return path;
    if (others.length)
      say(`Passed over in ${path}, as no table: ${plural(others.length, 'file')}, such as ${others[0]}.`);
    return tables;
  });
}

export async function partOf({ file, name, format, samples, mapping }: Input): Promise<Part> {
  if (format === TEST_SET)
    throw new InputError('A test set holds no answers. To get and score them: chambers test FILE --assistant-url URL');
  return { name, bytes: file.size, sha256: await hashOf({ blob: file, kind: 'sha256' }), samples, mapping };
}

/** Every file that cannot be read is named. The rest are scored only with `--skip-bad-rows`, since a gate must see all. */
export async function readParts(paths: readonly string[], flags: Flags<'inspect'>): Promise<Part[]> {
  if (!paths.length) throw new InputError('Give a file to read.');
  const empty = paths.find(isFolder);
  if (empty) throw new InputError(`${empty} holds no CSV, Excel, JSON or Parquet file.`);
  const isAlone = paths.length === 1;
  checkTotalSize(paths.map((path) => statSync(path, { throwIfNoEntry: false })?.size ?? 0));
  const areNamesOwn = unique(paths.map((path) => basename(path))).length === paths.length;
  const [parts, refusals] = [new Map<string, Part>(), [] as string[]];
  for (const path of paths) {
    const name = areNamesOwn ? basename(path) : relative('.', resolve(path));
    try {
      const tell = (note: string): void => say(isAlone ? note : `${name}: ${note}`);
      const part = await partOf({ ...(await readInput([path], flags, { tell })), name });
      const twin = parts.get(part.sha256);
      if (twin) say(`${name} is the same as ${twin.name}, and counts once.`);
      else parts.set(part.sha256, part);
    } catch (error) {
      if (isAlone || !(error instanceof InputError)) throw error;
      refusals.push(`${name}: ${error.message}`);
    }
  }
  if (refusals.length && !(flags['skip-bad-rows'] && parts.size)) {
    const way = parts.size ? [`To go on without ${plural(refusals.length, 'file')}, add --skip-bad-rows.`] : [];
    throw new InputError([...refusals, ...way].join('\n'));
  }
  for (const refusal of refusals) say(`Left out: ${refusal}`);
  return [...parts.values()];
}
