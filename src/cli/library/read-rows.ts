import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors';
import { readInput } from '../input/data-file';
import type { Row } from './evaluate';

/** How to read a file that allows more than one reading. Each option is the command line's flag of that name. */
export interface ReadOptions {
  /** The column for a field, such as `{ answer: 'Bot reply' }`. A list field may take several. */
  map?: Record<string, string | string[]>;
  /** Such as `windows-1252`. */
  encoding?: string;
  /** The workbook's sheet. */
  sheet?: string;
  /** The key of the list that holds the rows, in a JSON file that has several. */
  list?: string;
  /** What parts the cells of a text table, or `none`. */
  delimiter?: string;
  /** The header's row, counted from 1; 0 if there is none. */
  headerRow?: number;
  /** Takes a log's records as they stand, and not as conversations. */
  plain?: boolean;
  /** What parts several passages in one cell, or `none`. */
  separator?: string;
  /** What parts several passage ids in one cell, or `none`. */
  idSeparator?: string;
  /** Whether rows that repeat a question, with one passage each, are joined. */
  joinRows?: boolean;
  /** Leaves bad rows out, where by default one of them rejects the call. */
  skipBadRows?: boolean;
  /** Hears what the command line would say about the file, such as the rows that were left out. */
  onNote?: (note: string) => void;
}

/** Reads a table, chat log or trace as `chambers eval` does, and gives rows for `evaluate`. */
export async function readRows(path: string | URL, options: ReadOptions = {}): Promise<Row[]> {
  const { map = {}, headerRow, idSeparator, joinRows, skipBadRows, onNote = () => undefined, ...named } = options;
  const flags = {
    ...named,
    map: Object.entries(map).flatMap(([field, columns]) => [columns].flat().map((column) => `${field}=${column}`)),
    'header-row': headerRow?.toString(),
    'id-separator': idSeparator,
    'join-rows': joinRows === undefined ? undefined : joinRows ? 'yes' : 'no',
    'skip-bad-rows': skipBadRows,
  };
  const { samples } = await readInput([path instanceof URL ? fileURLToPath(path) : path], flags, {
    tell: onNote,
  }).catch((error: unknown) => {
    if (!(error instanceof InputError) || !/ --\w/.test(error.message)) throw error;
    throw new InputError(
      `${error.message}\nIn readRows, a flag is an option, such as { map: { answer: 'Bot reply' }, skipBadRows: true }.`,
    );
  });
  return samples.map((sample) => ({ ...sample }));
}
