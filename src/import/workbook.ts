import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { InputError, messageOf } from '../core/errors';
import { findHeader, tableOfGrid } from './grid';
import { checkUnpackedSize } from './limits';
import { shownNumbers } from './number-formats';
import type { Table } from './table';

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

const dateText = (date: Date): string => date.toISOString().replace(/T00:00:00\.000Z$|\.000Z$/, '');

/** Reads the sheet named, or else the one whose header names the most fields. */
export async function readXlsx(buffer: ArrayBuffer, wanted?: string): Promise<Table> {
  let sheets;
  try {
    checkArchive(new Uint8Array(buffer));
    sheets = (await readWorkbook(buffer)).filter(({ data }) => data.length);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`The file is not a whole xlsx workbook (${messageOf(error)}).`);
  }
  const names = sheets.map(({ sheet }) => sheet);
  const strengths = sheets.map(({ data }) => findHeader(data).strength);
  const candidates = sheets.filter(({ sheet }, index) =>
    wanted ? sheet.toLowerCase() === wanted.toLowerCase() : strengths[index] === Math.max(...strengths),
  );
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
  const table = tableOfGrid(grid, 'Row');
  if (names.length > 1) table.notes.push(`The sheet "${found.sheet}" was read, of ${names.join(', ')}.`);
  return { ...table, sheets: { names, chosen: found.sheet, rivals: candidates.map(({ sheet }) => sheet) } };
}
