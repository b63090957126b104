import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
  type BigIntStats,
} from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../core/errors';

const STANDARD_OUTPUT = 1;

/** The file that writing to `path` would write, past every link, whether or not it exists yet. */
function targetOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  if (lstatSync(path, { throwIfNoEntry: false })) return targetOf(resolve(dirname(path), readlinkSync(path)));
  if (!existsSync(dirname(resolve(path)))) throw new InputError(`There is no folder for ${path}.`);
  return join(realpathSync(dirname(resolve(path))), basename(path));
}

/** Equal for two names of one file, hard links included. */
const identityIn = ({ dev, ino }: BigIntStats): string => `${dev} ${ino}`;

function identityOf(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false, bigint: true });
  return found ? identityIn(found) : targetOf(path);
}

/** The identity of the file that standard output was sent to, if it was sent to one. */
function printedFile(): string | undefined {
  const found = fstatSync(STANDARD_OUTPUT, { bigint: true });
  return found.isFile() ? identityIn(found) : undefined;
}

/** A device or a pipe is written to as it is, since it cannot be replaced. */
export const isStream = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === false;

/** Refuses paths that could not be written, or whose writing would destroy an input or another output. */
export function checkDestinations(paths: readonly string[], inputs: readonly string[]): void {
  const read = inputs.filter((path) => existsSync(path)).map(identityOf);
  const identities = paths.map(identityOf);
  const printed = printedFile();
  if (printed && read.includes(printed))
    throw new InputError('Standard output goes to a file being read. Send it to another file.');
  for (const [index, path] of paths.entries()) {
    const identity = identities[index] ?? '';
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory() || /[\\/]$/.test(path))
      throw new InputError(`${path} is a folder. Name a file in it.`);
    if (read.includes(identity)) throw new InputError(`${path} is a file being read, and will not be overwritten.`);
    if (identity === printed || identities.indexOf(identity) < index)
      throw new InputError(`${path} is named for two outputs. Give each a file of its own.`);
    if (existsSync(path)) accessSync(path, constants.W_OK);
    if (!isStream(path)) accessSync(dirname(targetOf(path)), constants.W_OK);
  }
}

/** Every file is written beside its place first, so a failure leaves them all as they were. */
export async function writeAllOrNone(files: readonly { path: string; content: () => Promise<Blob> | Blob }[]) {
  const drafts: [draft: string, target: string][] = [];
  try {
    for (const { path, content } of files) {
      const bytes = new Uint8Array(await (await content()).arrayBuffer());
      if (isStream(path)) {
        await writeFile(path, bytes);
        continue;
      }
      const target = targetOf(path);
      const draft = join(dirname(target), `.chambers-${randomUUID()}`);
      drafts.push([draft, target]);
      const handle = await open(draft, 'wx', statSync(target, { throwIfNoEntry: false })?.mode);
      await handle
        .writeFile(bytes)
        .then(() => handle.sync())
        .finally(() => handle.close());
    }
    for (const [draft, target] of drafts) await rename(draft, target);
  } finally {
    for (const [draft] of drafts) await rm(draft, { force: true });
  }
}
