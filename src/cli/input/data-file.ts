import { openAsBlob, statSync } from 'node:fs';
import { basename } from 'node:path';
import { plural } from '../../analysis/wording';
import { InputError, messageOf } from '../../core/errors';
import { TEST_SET } from '../../core/test-set';
import { interpret, type Choices, type Interpretation, type Question } from '../../import/interpret';
import { columnNamed, isLeftOut, parseMapping } from '../../import/columns/mapping';
import { EncodingError, readTable, type ReadOptions } from '../../import/files/read-table';
import type { Table } from '../../import/table';
import { oneOf, wholeNumber, type Flags } from '../commands/flags';
import { say } from '../output/terminal';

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

/** As one word for a shell, which would expand these signs between double quotes. */
const quotedForShell = (word: string): string =>
  /["$`\\!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
const mapFlag = (field: string, column: string): string => `--map ${quotedForShell(`${field}=${column}`)}`;

function flagFor(question: Question): string {
  if (question.about === 'separator') return `Choose with --separator '|' or --separator none.`;
  if (question.about === 'joinRows') return 'Choose with --join-rows yes or --join-rows no.';
  if (question.about === 'sheet') return 'Choose with --sheet NAME.';
  if (question.about === 'clash') return 'Map another column to one of them.';
  if (question.about === 'guess') {
    const flags = Object.entries(question.mapping).map(([field, [name = '']]) => mapFlag(field, name));
    return `If so, confirm with ${flags.join(' ')}.`;
  }
  const [only, other] = question.candidates;
  if (only && !other)
    return `Choose with ${mapFlag('answer', only)}, or ${mapFlag('reference', only)} --map answer=none.`;
  return `Choose with ${mapFlag(question.target, only ?? 'COLUMN')}, or go without by --map ${question.target}=none.`;
}

const separatorIn = (flag: string | undefined): string | undefined =>
  flag === 'none' ? '' : flag?.replaceAll('\\n', '\n').replaceAll('\\t', '\t');

async function tableFor(file: Blob, name: string, flags: Flags<'inspect'>): Promise<Table> {
  const options: ReadOptions = {
    ...flags,
    delimiter: flags.delimiter?.replace(/^(?:\\t|tab)$/i, '\t'),
    headerRow: wholeNumber('header-row', flags['header-row'], 0, 1_000_000),
  };
  const table = await readTable(file, name, options).catch((error: unknown) => {
    throw error instanceof EncodingError
      ? new InputError(`${error.message} Name it with --encoding, such as windows-1252 or utf-16le.`)
      : error;
  });
  const columns = (flags.map ?? []).map((pair) => pair.slice(pair.indexOf('=') + 1));
  const hasAll = (one: Table): boolean => columns.every((column) => isLeftOut(column) || columnNamed(column, one));
  const mayHaveHeader = table.headerRow === 0 && options.headerRow === undefined;
  if (!(table.format ?? mayHaveHeader) || hasAll(table)) return table;
  // Whoever maps a log's own columns reads it as a plain table, and whoever maps the first row's cells takes it for a header.
  const otherwise = table.format ? { plain: true } : { headerRow: table.rows[0]?.line };
  const other = await readTable(file, name, { ...options, ...otherwise });
  return hasAll(other) ? other : table;
}

const isAboutAnswers = (question: Question): boolean =>
  question.about === 'guess' || (question.about === 'column' && question.target === 'answer');

export interface Input extends Interpretation, Pick<Table, 'format'> {
  file: Blob;
  name: string;
}

/** Reads the one file named, or says what has to be settled first. */
export async function readInput(
  paths: string[],
  flags: Flags<'inspect'>,
  { needsAnswers = true, tell = (note: string): void => say(note) } = {},
): Promise<Input> {
  const [path, extra] = paths;
  if (!path || extra) throw new InputError(extra ? `Give one file, not also "${extra}".` : 'Give a file to read.');
  const [file, name] = [await openFile(path), basename(path)];
  const table = await tableFor(file, name, flags);
  const joinRows = oneOf('join-rows', flags['join-rows'], ['yes', 'no']);
  const choices: Choices = {
    mapping: parseMapping(flags.map ?? [], table),
    separator: separatorIn(flags.separator),
    idSeparator: separatorIn(flags['id-separator']),
    joinRows: joinRows && joinRows === 'yes',
  };
  let read = interpret(table, choices);
  if (!needsAnswers && read.questions.some(isAboutAnswers))
    read = interpret(table, {
      ...choices,
      mapping: { ...(read.mapping.question && { question: read.mapping.question }), ...choices.mapping, answer: [] },
    });
  const { questions, faults, notes, samples, splitHint, unusedHint } = read;
  const shown = [...faults.slice(0, 10), ...(faults.length > 10 ? [`And ${faults.length - 10} more.`] : [])];
  if (questions.length)
    throw new InputError(questions.map((question) => `${question.message} ${flagFor(question)}`).join('\n'));
  if (!samples.length) throw new InputError(shown.join('\n'));
  if (faults.length && !flags['skip-bad-rows']) {
    throw new InputError(
      [...shown, `To go on without ${plural(faults.length, 'row')}, add --skip-bad-rows.`].join('\n'),
    );
  }
  if (table.format && table.format !== TEST_SET)
    tell(`The file was read as ${table.format}. With --plain, its records are taken as they stand.`);
  for (const note of [...faults.map((fault) => `Left out: ${fault}`), ...notes]) tell(note);
  if (splitHint) {
    const flag = splitHint.choice === 'separator' ? '--separator' : '--id-separator';
    tell(`${splitHint.message} Choose with ${flag} '${splitHint.separator.replaceAll('\n', '\\n')}' or ${flag} none.`);
  }
  if (unusedHint) {
    const [column = '', other] = unusedHint.columns;
    const choices = unusedHint.fields.map((field) => mapFlag(field, other ? 'COLUMN' : column));
    tell(`${unusedHint.message} To use it, add ${choices.join(' or ')}.`);
  }
  return { ...read, file, name, format: table.format };
}
