import { grouped } from '../../core/lists';
import type { Fields, Table, TableRow } from '../table';

/** A kind of file that is not a table of answers, but gives one. */
export interface Format {
  /** Completes "It was read as…". */
  name: string;
  /** Whether a record of the file is of this kind. */
  accepts(record: Fields): boolean;
  /** Whether the first records are of this kind together, where each by itself leaves a doubt. */
  confirms?(records: Fields[]): boolean;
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

/** The same for things whose names repeat: it says how many there are of each, the commonest first. */
export function counting(what: string, names: readonly string[]): string[] {
  const kinds = [...grouped(names, (name) => name)].sort(([, a], [, b]) => b.length - a.length);
  const listed = kinds.slice(0, 10).map(([name, { length }]) => `${name} (${length})`);
  const more = kinds.length > 10 ? ` and ${kinds.length - 10} more kinds` : '';
  return kinds.length ? [`${what}: ${listed.join(', ')}${more}.`] : [];
}
