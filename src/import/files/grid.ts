import { InputError } from '../../core/errors';
import { at, best, grouped } from '../../core/lists';
import { filledCount, findHeader, HEADER_SEARCH, isHeaderless, isQuestion } from './header';
import { parseLiteral } from '../rows/python-literal';
import { isBlank, tableOf, type Fields, type Table, type TableRow } from '../table';

export interface GridRow {
  line: number;
  values: unknown[];
  shown?: (string | undefined)[];
  fault?: string;
}

/** Tracing tools write whole JSON objects into these columns. */
const HOLDS_OBJECTS = /^(?:inputs?|outputs?|reference(?:_outputs?)?|metadata)$/i;

function columnNames(header: readonly unknown[]): string[] {
  const [names, copies] = [new Set<string>(), new Map<string, number>()];
  for (const [index, value] of header.entries()) {
    const name = isBlank(value) ? `Column ${index + 1}` : String(value as string).trim();
    let [distinct, copy] = [name, copies.get(name) ?? 1];
    while (names.has(distinct)) distinct = `${name} (${++copy})`;
    copies.set(name, copy);
    names.add(distinct);
  }
  return [...names];
}

/** The header's place, and that of the first row of data. They are the same where there is no header. */
function layoutOf(
  grid: readonly GridRow[],
  unit: Table['unit'],
  headerRow: number | undefined,
): [top: number, start: number] {
  if (headerRow === 0) return [0, 0];
  if (headerRow === undefined) {
    const rows = grid.slice(0, HEADER_SEARCH).map(({ values }) => values);
    const { index } = findHeader(rows);
    if (!isHeaderless(rows, index)) return [index, index + 1];
    // A title may stand above the rows, but a question is a row even with nothing beside it.
    const start = rows.findIndex((values, place) => place === index || values.some(isQuestion));
    return [start, start];
  }
  const index = grid.findIndex(({ line }) => line === headerRow);
  if (index < 0) throw new InputError(`${unit} ${headerRow} is empty, or begins no row, so it cannot be the header.`);
  return [index, index + 1];
}

/** As wide as most rows, so that a row with a stray separator is still named. */
function blankHeader(grid: readonly GridRow[]): GridRow {
  const [width] = best([...grouped(grid, ({ values }) => values.length)], ([cells, rows]) => rows.length + cells / 1e6);
  return { line: 0, values: Array<string>(width).fill('') };
}

function objectIn(value: unknown): unknown {
  try {
    return typeof value === 'string' && /^\s*\{/.test(value) ? parseLiteral(value) : value;
  } catch {
    return value;
  }
}

/** Rows of values under a header, as a CSV file or a sheet has them. `endsAbruptly` is for text with no last line break. */
export function tableOfGrid(all: GridRow[], unit: Table['unit'], headerRow?: number, endsAbruptly = false): Table {
  const grid = all.filter(({ values, fault }) => fault ?? values.some((value) => !isBlank(value)));
  if (!grid.length) throw new InputError('The file is empty.');
  const [index, start] = layoutOf(grid, unit, headerRow);
  const hasHeader = start > index;
  const {
    values: header,
    line: headerLine,
    fault: headerFault,
  } = hasHeader ? at(grid, index) : blankHeader(grid.slice(start));
  if (headerFault) throw new InputError(`${unit} ${headerLine} ${headerFault}.`);
  const body = grid.slice(start).filter(({ values }) => !header.every((name, column) => name === values[column]));
  const kept = columnNames(header)
    .map((name, column) => ({ name, column, holdsObjects: HOLDS_OBJECTS.test(name) }))
    .filter(({ column }) => !isBlank(header[column]) || body.some(({ values }) => !isBlank(values[column])));
  // Copying this is quicker than adding keys one by one, and makes even `__proto__` a plain key.
  const blank: Fields = Object.fromEntries(kept.map(({ name }) => [name, undefined]));
  const counts = ({ length }: unknown[]): string =>
    `has ${length} cells, and ${hasHeader ? 'the header' : 'most rows'} ${header.length}`;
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
  const repeats = grid.length - start - body.length;
  const notes = [
    !hasHeader &&
      headerRow === undefined &&
      `No ${unit.toLowerCase()} names the columns, so the first is read as a row too.`,
    index > 0 &&
      `The ${hasHeader ? 'header is' : 'rows begin'} in ${unit.toLowerCase()} ${at(grid, index).line}; what stands above it was left out.`,
    repeats > 0 && 'Repeats of the header were left out.',
  ];
  return {
    ...tableOf(
      rows,
      unit,
      notes.filter((note) => note !== false),
    ),
    headerRow: headerLine,
  };
}
