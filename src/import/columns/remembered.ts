// What the choices for an earlier file with the same columns mean for this one.
import { share } from '../../core/lists';
import type { Choices } from '../interpret';
import { firstCells, type Table } from '../table';
import { guessMapping } from './mapping';

/** Choices as they are stored. Those of earlier versions lack `emptyColumns`. */
export type Stored<T extends Choices> = T & { emptyColumns?: string[] };

/** What the choices are stored under. Files with no header have nothing in common but their width. */
export const shapeOf = ({ columns, headerRow }: Table): string | undefined =>
  headerRow === 0 ? undefined : JSON.stringify(columns.map(({ name }) => name).sort());

const emptyColumnsOf = (table: Table): string[] =>
  table.columns.filter((column) => !firstCells(table, column).length).map(({ name }) => name);

export const toStore = <T extends Choices>(choices: T, table: Table): Stored<T> => ({
  ...choices,
  emptyColumns: emptyColumnsOf(table),
});

export function recalled<T extends Choices>(stored: Stored<T>, table: Table): T {
  const { emptyColumns, ...rest } = stored;
  const choices = rest as unknown as T;
  // Every log gives the same columns, whatever it is a log of.
  if (table.format)
    return {
      ...choices,
      mapping: undefined,
      separator: undefined,
      offeredSeparator: undefined,
      idSeparator: undefined,
      joinRows: undefined,
    };

  // A field that was left out, or taken from elsewhere, while a column was empty may belong to that column now.
  const empty = new Set(emptyColumnsOf(table));
  const hasFilledUp = emptyColumns?.some((name) => !empty.has(name));
  const holds = ([target, names]: [string, string[]]): boolean =>
    names.length
      ? names.some((name) => !empty.has(name) || emptyColumns?.includes(name))
      : !(hasFilledUp ?? target === 'answer');
  const mapping = choices.mapping && Object.fromEntries(Object.entries(choices.mapping).filter(holds));

  // Another team's file may have the same columns, and that separator only here and there in its prose.
  const offeredSeparator = choices.separator ?? choices.offeredSeparator;
  if (!offeredSeparator) return { ...choices, mapping };
  const name = guessMapping(table, mapping).mapping.contexts?.[0];
  const cells = table.columns.flatMap((column) => (column.name === name ? firstCells(table, column) : []));
  const isUsual = share(cells, (cell) => typeof cell === 'string' && cell.includes(offeredSeparator)) >= 0.5;
  return { ...choices, mapping, offeredSeparator, separator: isUsual ? offeredSeparator : undefined };
}
