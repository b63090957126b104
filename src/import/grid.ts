import { InputError } from '../core/errors';
import { argmax, at } from '../core/lists';
import { parseLiteral } from './literal';
import { knownCount } from './names';
import { isBlank, tableOf, type Fields, type Table, type TableRow } from './table';

export interface GridRow {
  line: number;
  values: unknown[];
  shown?: (string | undefined)[];
  fault?: string;
}

export const HEADER_SEARCH = 40;
/** Tracing tools write whole JSON objects into these columns. */
const HOLDS_OBJECTS = /^(?:inputs?|outputs?|reference(?:_outputs?)?|metadata)$/i;

const filledCount = (values: readonly unknown[]): number => values.filter((value) => !isBlank(value)).length;

/** The row that names most fields, or else the first of the widest; titles and notes may stand above it. */
export function findHeader(rows: readonly unknown[][]): { index: number; strength: number } {
  const top = rows.slice(0, HEADER_SEARCH);
  const widths = top.map(filledCount);
  const strengths = top.map((values, index) => {
    const isWide = at(widths, index) > 1 && at(widths, index) >= Math.max(...widths) - 1;
    return knownCount(values) * (isWide || Math.max(...widths) === 1 ? 2 : 0.9) + Number(isWide);
  });
  return { index: argmax(strengths), strength: Math.max(0, ...strengths) };
}

function columnNames(header: readonly unknown[]): string[] {
  const names: string[] = [];
  for (const [index, value] of header.entries()) {
    const name = isBlank(value) ? `Column ${index + 1}` : String(value as string).trim();
    let [distinct, copy] = [name, 1];
    while (names.includes(distinct)) distinct = `${name} (${++copy})`;
    names.push(distinct);
  }
  return names;
}

function objectIn(value: unknown): unknown {
  try {
    return typeof value === 'string' && /^\s*\{/.test(value) ? parseLiteral(value) : value;
  } catch {
    return value;
  }
}

/** Rows of values under a header, as a CSV file or a sheet has them. `endsAbruptly` is for text with no last line break. */
export function tableOfGrid(all: GridRow[], unit: Table['unit'], endsAbruptly = false): Table {
  const grid = all.filter(({ values, fault }) => fault ?? values.some((value) => !isBlank(value)));
  if (!grid.length) throw new InputError('The file is empty.');
  const { index } = findHeader(grid.slice(0, HEADER_SEARCH).map(({ values }) => values));
  const { values: header, line: headerLine, fault: headerFault } = at(grid, index);
  if (headerFault) throw new InputError(`${unit} ${headerLine} ${headerFault}.`);
  const body = grid.slice(index + 1).filter(({ values }) => !header.every((name, column) => name === values[column]));
  const kept = columnNames(header)
    .map((name, column) => ({ name, column, holdsObjects: HOLDS_OBJECTS.test(name) }))
    .filter(({ column }) => !isBlank(header[column]) || body.some(({ values }) => !isBlank(values[column])));
  // Copying this is quicker than adding keys one by one, and makes even `__proto__` a plain key.
  const blank: Fields = Object.fromEntries(kept.map(({ name }) => [name, undefined]));
  const counts = ({ length }: unknown[]): string => `has ${length} cells, and the header ${header.length}`;
  const rows = body.map(({ line, values, shown, fault }, position): TableRow => {
    const cells = { ...blank };
    for (const { name, column, holdsObjects } of kept)
      cells[name] = holdsObjects ? objectIn(values[column]) : values[column];
    if (values.length > header.length && filledCount(values.slice(header.length)))
      fault ??= `${counts(values)}; a text with the separator in it needs quotes`;
    if (endsAbruptly && position === body.length - 1 && values.length <= (kept.at(-1)?.column ?? 0))
      fault ??= `${counts(values)}; the file may have been cut off`;
    return { line, cells, fault, shown: shown && new Map(kept.map(({ name, column }) => [name, shown[column]])) };
  });
  const repeats = grid.length - index - 1 - body.length;
  const notes = [
    index > 0 && `The header is in ${unit.toLowerCase()} ${headerLine}; what stands above it was left out.`,
    repeats > 0 && 'Repeats of the header were left out.',
  ];
  return tableOf(
    rows,
    unit,
    notes.filter((note) => note !== false),
  );
}
