import { strFromU8, unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { InputError, messageOf } from '../../core/errors';
import { sum } from '../../core/lists';
import { tableOfGrid } from './grid';
import { filledCount, findHeader, HEADER_SEARCH } from './header';
import { checkRowCount, checkSheetSize, checkUnpackedSize } from '../limits';
import { columnNumber, shownNumbers } from './number-formats';
import type { Table } from '../table';

/** Adds up the sizes in the archive's index, and unpacks nothing. */
function checkArchive(bytes: Uint8Array): void {
  let total = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      checkUnpackedSize((total += originalSize));
      return false;
    },
  });
}

/** Its column, its row, and a slash if it is empty. */
const CELL = /<(?:\w+:)?c [^<>]*?\br=["']([A-Z]+)(\d+)[^<>]*?(\/?)>/g;

/** The library reads every sheet whole, and makes room for every cell up to the farthest, filled or not. */
function checkExtents(bytes: Uint8Array): void {
  const rowCounts: number[] = [];
  for (const sheet of Object.values(unzipSync(bytes, { filter: ({ name }) => /worksheets\/[^/]+$/.test(name) }))) {
    const far = { letters: 'A', row: 0 };
    const filledRows = new Set<number>();
    for (const [, letters = '', row, isEmpty] of strFromU8(sheet, true).matchAll(CELL)) {
      if (!isEmpty) filledRows.add(Number(row));
      if (letters !== far.letters && columnNumber(letters) > columnNumber(far.letters)) far.letters = letters;
      far.row = Math.max(far.row, Number(row));
    }
    checkSheetSize(columnNumber(far.letters) * far.row, `${far.letters}${far.row}`);
    if (filledRows.size) rowCounts.push(filledRows.size);
  }
  // A shorter sheet may be the one that is wanted.
  if (rowCounts.length) checkRowCount(Math.min(...rowCounts) - HEADER_SEARCH);
}

const dateText = (date: Date): string => date.toISOString().replace(/T00:00:00\.000Z$|\.000Z$/, '');

/** A sheet with this many times the cells of another is the likelier to hold the data. */
const LIKELIER_SHEET_RATIO = 4;

/** The sheets that could hold the answers, the likeliest first. */
function likelySheets<Sheet extends { data: unknown[][] }>(sheets: Sheet[]): Sheet[] {
  const rated = sheets.map((sheet) => {
    const { index, strength } = findHeader(sheet.data);
    return { sheet, strength, cells: sum(sheet.data.slice(index + 1).map(filledCount)) };
  });
  const filled = rated.some(({ cells }) => cells) ? rated.filter(({ cells }) => cells) : rated;
  const [top] = filled.sort((a, b) => b.strength - a.strength || b.cells - a.cells);
  if (!top) return [];
  // A header that names two fields holds answers, however few. One that names none says nothing for its sheet.
  const isRival = ({ strength, cells }: typeof top): boolean =>
    strength === top.strength
      ? strength > 1 || cells * LIKELIER_SHEET_RATIO > top.cells
      : top.strength < 5 && strength > 0 && cells > LIKELIER_SHEET_RATIO * top.cells;
  return [top, ...filled.slice(1).filter(isRival)].map(({ sheet }) => sheet);
}

/** Reads the sheet named, or else the one with data whose header names the most fields. */
export async function readXlsx(buffer: ArrayBuffer, wanted?: string, headerRow?: number): Promise<Table> {
  let sheets;
  try {
    checkArchive(new Uint8Array(buffer));
    checkExtents(new Uint8Array(buffer));
    sheets = (await readWorkbook(buffer)).filter(({ data }) => data.length);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`The file is not a whole xlsx workbook (${messageOf(error)}).`);
  }
  const names = sheets.map(({ sheet }) => sheet);
  const candidates = wanted
    ? sheets.filter(({ sheet }) => sheet.toLowerCase() === wanted.toLowerCase())
    : likelySheets(sheets);
  const [found] = candidates;
  if (!found)
    throw new InputError(
      wanted ? `There is no sheet "${wanted}". The sheets are: ${names.join(', ')}.` : 'The workbook is empty.',
    );
  const shown = shownNumbers(new Uint8Array(buffer), found.sheet);
  const grid = found.data.map((row, index) => ({
    line: index + 1,
    values: row.map((value, column) => (value instanceof Date ? (shown[index]?.[column] ?? dateText(value)) : value)),
    shown: shown[index],
  }));
  const table = tableOfGrid(grid, 'Row', headerRow);
  if (!table.rows.length && names.length > 1) throw new InputError(`The sheet "${found.sheet}" has no rows of data.`);
  if (names.length > 1) table.notes.push(`The sheet "${found.sheet}" was read, of ${names.join(', ')}.`);
  return {
    ...table,
    sheets: {
      names,
      chosen: found.sheet,
      rivals: names.filter((name) => candidates.some(({ sheet }) => sheet === name)),
    },
  };
}
