import { InputError } from '../core/errors';

export const LIMITS = {
  fileBytes: 200e6,
  rows: 200_000,
  cellLength: 1e6,
  depth: 64,
  unpackedBytes: 1e9,
  sheetCells: 50e6,
};

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw new InputError(`The file has ${Math.ceil(bytes / 1e6)} MB, and the limit is 200 MB. Split it.`);
  if (bytes === 0) throw new InputError('The file is empty.');
}

/** `list` is where in a JSON file the rows stand. */
export function checkRowCount(rows: number, list = ''): void {
  if (rows <= LIMITS.rows) return;
  const under = list && ` under "${list.slice(0, 100)}"`;
  throw new InputError(`The file has more than 200,000 rows${under}, which is the limit. Split it.`);
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes > LIMITS.unpackedBytes) throw new InputError('The file unpacks to more than 1 GB, which is the limit.');
}

export function checkSheetSize(cells: number, corner: string): void {
  if (cells > LIMITS.sheetCells)
    throw new InputError(
      `A sheet reaches to ${corner}, which is past the limit of 50 million cells. Delete any stray cells there, or copy the table to a new workbook.`,
    );
}

export const TOO_DEEP = `is nested more than ${LIMITS.depth} levels deep, which is the limit`;

/** Throws if a value is nested too deep, or holds too long a text. `place` names the row. */
export function checkValue(value: unknown, place: () => string, depth = 0): void {
  if (typeof value === 'string' && value.length > LIMITS.cellLength) {
    throw new InputError(`${place()} has a cell of more than 1 MB, which is the limit.`);
  }
  if (typeof value !== 'object' || value === null) return;
  if (depth >= LIMITS.depth) throw new InputError(`${place()} ${TOO_DEEP}.`);
  for (const inner of Object.values(value)) checkValue(inner, place, depth + 1);
}

export const isTooDeep = (value: unknown, depth = 0): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth >= LIMITS.depth || Object.values(value).some((inner) => isTooDeep(inner, depth + 1)));
