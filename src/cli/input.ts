import { openAsBlob, statSync } from 'node:fs';
import { basename } from 'node:path';
import { plural } from '../analysis/words';
import { InputError, messageOf } from '../core/errors';
import { interpret, type Interpretation, type Question } from '../import/interpret';
import { parseMapping } from '../import/mapping';
import { EncodingError, readTable } from '../import/read';
import { oneOf, type Flags } from './flags';
import { say } from './terminal';

export async function openFile(path: string): Promise<Blob> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new InputError(found ? `${path} is not a file.` : `There is no file ${path}.`);
  return openAsBlob(path);
}

/** Reads a file of settings, and names it in any fault. */
export async function readSettingsFile<T>(path: string, read: (file: Blob) => Promise<T>): Promise<T> {
  return read(await openFile(path)).catch((error: unknown) => {
    throw new InputError(`${path}: ${messageOf(error)}`);
  });
}

function flagFor(question: Question): string {
  if (question.about === 'separator') return `Choose with --separator '|' or --separator none.`;
  if (question.about === 'joinRows') return 'Choose with --join-rows yes or --join-rows no.';
  if (question.about === 'sheet') return 'Choose with --sheet NAME.';
  const [only, other] = question.candidates;
  if (only && !other) return `Choose with --map "answer=${only}", or --map "reference=${only}" --map answer=none.`;
  return `Choose with --map "${question.target}=${only ?? 'COLUMN'}", or go without by --map ${question.target}=none.`;
}

export interface Input extends Interpretation {
  file: Blob;
  name: string;
}

/** Reads the one file named, or says what has to be settled first. */
export async function readInput(paths: string[], flags: Flags<'inspect'>): Promise<Input> {
  const [path, extra] = paths;
  if (!path || extra) throw new InputError(extra ? `Give one file, not also "${extra}".` : 'Give a file to read.');
  const [file, name] = [await openFile(path), basename(path)];
  const table = await readTable(file, name, flags).catch((error: unknown) => {
    throw error instanceof EncodingError
      ? new InputError(`${error.message} Name it with --encoding, such as windows-1252 or utf-16le.`)
      : error;
  });
  const joinRows = oneOf('join-rows', flags['join-rows'], ['yes', 'no']);
  const read = interpret(table, {
    mapping: parseMapping(flags.map ?? [], table),
    separator: flags.separator === 'none' ? '' : flags.separator?.replaceAll('\\n', '\n'),
    joinRows: joinRows && joinRows === 'yes',
  });
  const { questions, faults, notes, samples, splitHint } = read;
  const shown = [...faults.slice(0, 10), ...(faults.length > 10 ? [`And ${faults.length - 10} more.`] : [])];
  if (questions.length)
    throw new InputError(questions.map((question) => `${question.message} ${flagFor(question)}`).join('\n'));
  if (!samples.length) throw new InputError(shown.join('\n'));
  if (faults.length && !flags['skip-bad-rows']) {
    throw new InputError(
      [...shown, `To go on without ${plural(faults.length, 'row')}, add --skip-bad-rows.`].join('\n'),
    );
  }
  for (const note of [...faults.map((fault) => `Left out: ${fault}`), ...notes]) say(note);
  if (splitHint)
    say(
      `${splitHint.message} Choose with --separator '${splitHint.separator.replaceAll('\n', '\\n')}' or --separator none.`,
    );
  return { ...read, file, name };
}
