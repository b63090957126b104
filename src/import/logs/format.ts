import type { Fields, Table, TableRow } from '../table';

/** A kind of file that is not a table of answers, but gives one. */
export interface Format {
  /** Completes "It was read as…". */
  name: string;
  /** Whether a record of the file is of this kind. */
  accepts(record: Fields): boolean;
  read(records: TableRow[], unit: Table['unit']): Reading;
}

export interface Reading {
  rows: TableRow[];
  notes?: string[];
  /** The columns that are known to fill a field. The others are guessed, as in any table. */
  fields?: Table['fields'];
}

/** A note that counts and names some things; none if there are none. */
export function naming(what: string, names: readonly (string | number)[]): string[] {
  const more = names.length > 10 ? ` and ${names.length - 10} more` : '';
  return names.length ? [`${what} (${names.length}): ${names.slice(0, 10).join(', ')}${more}.`] : [];
}
