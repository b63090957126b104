import { checkRowCount, checkValue } from './limits';
import type { Target } from './columns/names';

export type Fields = Record<string, unknown>;

export interface TableRow {
  /** Its line in a text file or its row in a sheet; otherwise its position. */
  line: number;
  cells: Fields;
  /** By column, the text that a spreadsheet shows for a number, such as "15%". Fields take it; other columns keep the number. */
  shown?: Map<string, string | undefined>;
  /** Why it cannot be read, as the rest of a sentence that begins with its place. */
  fault?: string;
  /** For a turn of a log: how many of its passages came in earlier turns. */
  carried?: number;
}

export interface Column {
  /** Nested keys are joined with dots. */
  name: string;
  path: string[];
  /** False for an object whose keys are columns too. */
  isLeaf: boolean;
}

export interface Table {
  columns: Column[];
  rows: TableRow[];
  unit: 'Line' | 'Row';
  /** What was left out or assumed in reading. */
  notes: string[];
  /** For a workbook: the sheets that hold anything, the one that was read, and all that were as likely. */
  sheets?: { names: string[]; chosen: string; rivals: string[] };
  /** For a JSON document: the paths of its lists of records, and the one that was read. */
  lists?: { names: string[]; chosen: string };
  /** For a CSV file or a sheet; 0 where it has no header. */
  headerRow?: number;
  /** For a CSV file: a character, or `none`. */
  delimiter?: string;
  /** For a log or traces: what they were read as. */
  format?: string;
  /** The columns that the format knows to fill a field. */
  fields?: Partial<Record<Target, string[]>>;
}

export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

export const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && !value.trim());

const inside = (value: unknown, key: string): unknown =>
  isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;

export function valueAt(cells: Fields, { path }: Column): unknown {
  return path.reduce(inside, cells);
}

const SAMPLE_ROWS = 200;

/** The filled cells at the top of a column, by which to guess what it holds. */
export function firstCells({ rows }: Table, column: Column): unknown[] {
  return rows
    .slice(0, SAMPLE_ROWS)
    .map(({ cells }) => valueAt(cells, column))
    .filter((value) => !isBlank(value));
}

/** Deeper objects stay whole, as one cell. */
const COLUMN_DEPTH = 4;

export function columnsOf(records: readonly Fields[]): Column[] {
  const columns = new Map<string, Column>();
  function add(record: Fields, parent: string[], prefix: string): void {
    for (const key in record) {
      const name = prefix + key;
      const value = record[key];
      let column = columns.get(name);
      if (!column) columns.set(name, (column = { name, path: [...parent, key], isLeaf: true }));
      if (!isRecord(value) || column.path.length >= COLUMN_DEPTH) continue;
      column.isLeaf &&= Object.keys(value).length === 0;
      add(value, column.path, `${name}.`);
    }
  }
  for (const record of records) add(record, [], '');
  return [...columns.values()];
}

export function tableOf(rows: TableRow[], unit: Table['unit'], notes: string[] = []): Table {
  checkRowCount(rows.length);
  for (const { cells, line } of rows) checkValue(cells, () => `${unit} ${line}`);
  return { columns: columnsOf(rows.map(({ cells }) => cells)), rows, unit, notes };
}

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
