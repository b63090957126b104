import { plural } from '../../analysis/wording';
import { InputError, messageOf } from '../../core/errors';
import { sha256 } from '../../core/hash';
import { at, grouped, inTurn } from '../../core/lists';
import type { Dataset } from '../../core/run';
import { extraColumns, type Sample } from '../../core/sample';
import { recalled, shapeOf, toStore, type Stored } from '../../import/columns/remembered';
import { interpret, type Choices, type Interpretation } from '../../import/interpret';
import { bytesOf, EncodingError, readTable, type ReadOptions } from '../../import/files/read-table';
import { checkTotalSize, describeParts, joinedRows } from '../../import/several-files';
import type { Table } from '../../import/table';
import { saveDataset } from '../../storage/datasets';
import { recallMapping, rememberMapping } from '../../storage/preferences';
import type { Report } from '../bridge';

export type Remembered = Choices & Partial<Pick<Dataset, 'kept' | 'labels'>>;

/** What the columns screen shows. Nothing has been stored yet. */
export interface Draft
  extends Omit<Interpretation, 'samples'>, Pick<Table, 'sheets' | 'lists' | 'delimiter' | 'headerRow' | 'format'> {
  /** What to call the file, or the files. */
  name: string;
  /** Why some of the files are left out. */
  refusals: string[];
  columns: string[];
  /** The columns that fill no field. */
  others: string[];
  choices: Remembered;
  remembered: boolean;
  /** The line or row of the first record. */
  firstLine?: number;
  rowCount: number;
  faultCount: number;
  firstRows: Sample[];
}

const MOST_NOTES = 20;

interface Source {
  file: File;
  /** Its name, which no other of the files has. */
  name: string;
  hash(): Promise<string>;
  table: Table;
}

interface Opened {
  /** The first is the one whose columns are shown. */
  sources: Source[];
  /** Why other files were not opened. */
  refusals: string[];
}

let open: (Opened & { reads: (Source & Interpretation)[]; choices: Remembered }) | undefined;

/** The choices, as far as they name columns that the table has. */
function choicesFor({ columns }: Table, choices: Remembered): Remembered {
  const has = (name: string): boolean => columns.some((column) => column.name === name);
  const mapping = Object.entries(choices.mapping ?? {}).filter(([, names]) => names.every(has));
  return { ...choices, mapping: Object.fromEntries(mapping) };
}

function draft({ sources, refusals }: Opened, choices: Remembered, remembered = false): Draft {
  const all = sources.map((source, index) => ({
    ...source,
    ...interpret(source.table, index ? choicesFor(source.table, choices) : choices),
  }));
  const { table, mapping, questions, splitHint, unusedHint } = at(all, 0);
  const { sheets, lists, delimiter, headerRow, format } = table;
  const unsettled = questions.length ? [] : all.filter((read) => read.questions.length);
  const reads = all.filter((read) => !unsettled.includes(read));
  open = { sources, refusals, reads, choices };
  const named = (of: 'faults' | 'notes'): string[] =>
    reads.flatMap((read) => read[of].map((text) => (sources.length > 1 ? `${read.name}: ${text}` : text)));
  const [samples, faults] = [joinedRows(reads), named('faults')];
  return {
    mapping,
    questions,
    splitHint,
    unusedHint,
    notes: named('notes').slice(0, MOST_NOTES),
    name: `${at(all, 0).name}${reads.length > 1 ? `, with ${plural(reads.length - 1, 'other file')},` : ''}`,
    refusals: [...refusals, ...unsettled.map((read) => `${read.name} is left out. ${at(read.questions, 0).message}`)],
    firstLine: table.rows[0]?.line,
    rowCount: samples.length,
    faultCount: faults.length,
    faults: faults.slice(0, 100),
    firstRows: samples.slice(0, 5),
    columns: table.columns.map(({ name }) => name),
    others: extraColumns(samples),
    sheets,
    lists,
    delimiter,
    headerRow,
    format,
    choices,
    remembered,
  };
}

function current(): NonNullable<typeof open> {
  if (!open) throw new InputError('Choose the file again.');
  return open;
}

async function sourceOf(file: File, name: string, options: ReadOptions): Promise<Source> {
  const bytes = await bytesOf(file);
  const table = await readTable(bytes, file.name, options);
  let hash: Promise<string> | undefined;
  return { file, name, table, hash: () => (hash ??= sha256(bytes)) };
}

/** A file that cannot be read is named, and the rest open. The commonest layout comes first. */
async function sourcesOf(files: File[], options: ReadOptions, report: Report): Promise<Opened> {
  checkTotalSize(files.map(({ size }) => size));
  const [sources, refusals, errors] = [new Map<string, Source>(), [] as string[], [] as unknown[]];
  for (const [index, file] of files.entries()) {
    report({ stage: `Reading ${file.name}`, share: index ? index / files.length : undefined });
    const isTaken = files.findIndex(({ name }) => name === file.name) < index;
    try {
      const source = await sourceOf(file, isTaken ? `${file.name} (${index + 1})` : file.name, options);
      const key = files.length > 1 ? await source.hash() : '';
      const twin = sources.get(key);
      if (twin) refusals.push(`${file.name} is the same as ${twin.name}, and counts once.`);
      else sources.set(key, source);
    } catch (error) {
      errors.push(error);
      refusals.push(`${file.name} was not opened. ${messageOf(error)}`);
    }
  }
  if (!sources.size)
    throw files.length > 1 && !(errors[0] instanceof EncodingError) ? new InputError(refusals.join(' ')) : errors[0];
  const layouts = [...grouped(sources.values(), ({ table }) => shapeOf(table)).values()];
  return { sources: layouts.sort((a, b) => b.length - a.length).flat(), refusals };
}

export const fileImport = {
  /** Gives a message in place of a draft where another encoding might read the files. */
  async openFiles(
    { files, options }: { files: File[]; options: ReadOptions },
    report: Report,
  ): Promise<Draft | { encodingFault: string }> {
    try {
      const opened = await sourcesOf(files, options, report);
      const { table } = at(opened.sources, 0);
      const shape = shapeOf(table);
      const earlier = shape === undefined ? undefined : await recallMapping<Stored<Remembered>>(shape);
      // Hashing holds up the thread, so it is done while the user looks at the columns.
      setTimeout(() => void at(opened.sources, 0).hash());
      return draft(opened, earlier ? recalled(earlier, table) : {}, earlier !== undefined && !table.format);
    } catch (error) {
      if (error instanceof EncodingError) return { encodingFault: error.message };
      throw error;
    }
  },

  choose: (choices: Remembered): Draft => draft(current(), choices),

  async store(_: undefined, report: Report): Promise<Dataset> {
    const { reads, choices } = current();
    report({ stage: 'Saving the rows' });
    const parts = await inTurn(reads, async (read) => ({ ...read, bytes: read.file.size, sha256: await read.hash() }));
    const samples = joinedRows(parts);
    const dataset = { ...(await describeParts(parts, samples)), kept: choices.kept ?? {}, labels: choices.labels };
    await saveDataset(dataset, samples, (share) => report({ stage: 'Saving the rows', share }));
    const { table } = at(reads, 0);
    const shape = shapeOf(table);
    if (shape && Object.keys(choices).length) await rememberMapping(shape, toStore(choices, table));
    open = undefined;
    return dataset;
  },
};
