import { InputError } from '../../core/errors';
import { sha256 } from '../../core/hash';
import type { Dataset } from '../../core/run';
import { extraColumns, type Sample } from '../../core/sample';
import { recalled, shapeOf, toStore, type Stored } from '../../import/columns/remembered';
import { describeDataset } from '../../import/dataset';
import { interpret, type Choices, type Interpretation } from '../../import/interpret';
import { bytesOf, EncodingError, readTable, type ReadOptions } from '../../import/files/read-table';
import type { Table } from '../../import/table';
import { saveDataset } from '../../storage/datasets';
import { recallMapping, rememberMapping } from '../../storage/preferences';
import type { Report } from '../bridge';

export type Remembered = Choices & Partial<Pick<Dataset, 'kept' | 'labels'>>;

/** What the columns screen shows. Nothing has been stored yet. */
export interface Draft
  extends Omit<Interpretation, 'samples'>, Pick<Table, 'sheets' | 'lists' | 'delimiter' | 'headerRow' | 'format'> {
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

interface Source {
  file: File;
  /** Worked out while the user looks at the columns. */
  hash: Promise<string>;
  table: Table;
}

let open: { source: Source; read: Interpretation; choices: Remembered } | undefined;

function draft(source: Source, choices: Remembered, remembered = false): Draft {
  const { table } = source;
  const { sheets, lists, delimiter, headerRow, format } = table;
  const read = interpret(table, choices);
  open = { source, read, choices };
  const { samples, faults, ...rest } = read;
  const sizes = {
    firstLine: table.rows[0]?.line,
    rowCount: samples.length,
    faultCount: faults.length,
    faults: faults.slice(0, 100),
    firstRows: samples.slice(0, 5),
  };
  return {
    ...rest,
    ...sizes,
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

export const fileImport = {
  /** Gives a message in place of a draft where another encoding might read the file. */
  async openFile(
    { file, options }: { file: File; options: ReadOptions },
    report: Report,
  ): Promise<Draft | { encodingFault: string }> {
    report({ stage: `Reading ${file.name}` });
    try {
      const bytes = await bytesOf(file);
      const table = await readTable(bytes, file.name, options);
      const shape = shapeOf(table);
      const earlier = shape === undefined ? undefined : await recallMapping<Stored<Remembered>>(shape);
      const choices = earlier ? recalled(earlier, table) : {};
      // Hashing holds up the thread, so it waits until the draft is sent.
      const hash = new Promise((resolve) => setTimeout(resolve)).then(() => sha256(bytes));
      return draft({ file, hash, table }, choices, earlier !== undefined && !table.format);
    } catch (error) {
      if (error instanceof EncodingError) return { encodingFault: error.message };
      throw error;
    }
  },

  choose: (choices: Remembered): Draft => draft(current().source, choices),

  async store(_: undefined, report: Report): Promise<Dataset> {
    const { source, read, choices } = current();
    const { file, hash, table } = source;
    report({ stage: 'Saving the rows' });
    const dataset = {
      ...(await describeDataset(file, file.name, read, hash)),
      kept: choices.kept ?? {},
      labels: choices.labels,
    };
    await saveDataset(dataset, read.samples, (share) => report({ stage: 'Saving the rows', share }));
    const shape = shapeOf(table);
    if (shape && Object.keys(choices).length) await rememberMapping(shape, toStore(choices, table));
    open = undefined;
    return dataset;
  },
};
