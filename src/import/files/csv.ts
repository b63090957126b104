import Papa from 'papaparse';
import { InputError } from '../../core/errors';
import { best, share } from '../../core/lists';
import { unguarded } from '../../text/safety/spreadsheet-formulas';
import { tableOfGrid, type GridRow } from './grid';
import { couldBeName, filledCount, findHeader, HEADER_SEARCH, isQuestion } from './header';
import { knownCount } from '../columns/names';
import { checkRowCount } from '../limits';
import type { Table } from '../table';

const SEPARATORS = [',', '\t', ';', '|'];
/** Stands in where each line is one cell. */
const UNIT_SEPARATOR = '\x1f';
const QUOTE_FAULTS: Record<string, string> = {
  MissingQuotes: 'opens a quote that is never closed; the file may have been cut off',
  InvalidQuotes: 'has a stray quote; a quote inside a quoted text must be doubled',
};

/** Prose is full of commas, so the separator is the one that gives the best header, and rows as wide as it. */
function separatorOf(text: string): string {
  const start = text.slice(0, 200_000);
  function fitOf(delimiter: string): number {
    const rows = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: HEADER_SEARCH }).data.filter(
      filledCount,
    );
    const { index, strength } = findHeader(rows);
    const header = rows[index] ?? [];
    if (header.length < 2) return strength;
    const evenness = share(rows, ({ length }) => length === header.length);
    return strength + evenness + 0.5 * share(header, couldBeName) + Math.min(header.length, 20) / 100;
  }
  return best(
    SEPARATORS.filter((one) => one === ',' || start.includes(one)),
    fitOf,
  );
}

/** Whether the text is a plain list, such as of questions, whose separators are only the punctuation of some lines. */
function isPlainList(text: string, delimiter: string): boolean {
  const rows = Papa.parse<string[]>(text.slice(0, 200_000), {
    delimiter,
    newline: '\n',
    preview: 10 * HEADER_SEARCH,
  }).data.filter(filledCount);
  const parted = rows.filter(({ length }) => length > 1);
  if (!parted.length || delimiter === '\t' || rows.some((cells) => knownCount(cells.filter(couldBeName)) > 1))
    return false;
  // In prose a space follows the mark, or it stands inside a number.
  const isPunctuated = (cells: string[]): boolean =>
    cells
      .slice(1)
      .every(
        (cell, index) =>
          !isQuestion(cells[index]) &&
          (/^ /.test(cell) || (/\d,\d/.test(`${cells[index]?.at(-1)},${cell[0]}`) && /\s/.test(cell))),
      );
  const asks = (cells: string[]): boolean => isQuestion(cells.at(-1));
  return share(parted, isPunctuated) > 0.8 && (parted.length <= 0.7 * rows.length || share(parted, asks) > 0.5);
}

const cellOf = (cell: string): string => unguarded(cell.includes('\r') ? cell.replaceAll('\r', '') : cell);

function rowsOf(text: string, delimiter: string): GridRow[] {
  const rows: GridRow[] = [];
  let [line, lineBreak, filled] = [1, text.indexOf('\n'), 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // The fast mode cuts up the whole text before it gives the first row.
    fastMode: false,
    step({ data, errors, meta }) {
      const values = data.map(cellOf);
      const isFilled = values.some(Boolean);
      if (isFilled) checkRowCount(++filled - HEADER_SEARCH);
      const first = line;
      for (; lineBreak >= 0 && lineBreak < meta.cursor; lineBreak = text.indexOf('\n', lineBreak + 1)) line++;
      const last = text[meta.cursor - 1] === '\n' ? line - 1 : line;
      const cause = QUOTE_FAULTS[errors[0]?.code ?? ''];
      const fault = cause && last > first ? `${cause}. It takes all up to line ${last} with it` : cause;
      if (fault ?? isFilled) rows.push({ line: first, values, fault });
    },
  });
  return rows;
}

/** Quotes the cells that only begin with a quotation, as people type them: "Hamlet" is a play. */
function requoted(text: string, delimiter: string): string {
  const ends = `${delimiter.replace(/[\\\]^-]/, '\\$&')}\r\n`;
  return text.replace(
    new RegExp(`(?<![^${ends}])("[^"]*(?:""[^"]*)*")([^${ends}]*)`, 'g'),
    (cell, quotation: string, rest: string) =>
      /[^"\s]\s*$/.test(rest) && !quotation.includes('\n') && cell.split('"').length % 2
        ? `"${cell.replaceAll('"', '""')}"`
        : cell,
  );
}

export function readCsv(raw: string, layout: Pick<Table, 'delimiter' | 'headerRow'> = {}): Table {
  // Windows line ends are mended cell by cell, which spares a copy of the whole text.
  const text = raw.replace(/\r(?!\n)/g, '\n');
  const { delimiter: likeliest = separatorOf(text), headerRow } = layout;
  const named = layout.delimiter === undefined && isPlainList(text, likeliest) ? 'none' : likeliest;
  const delimiter = named === 'none' ? UNIT_SEPARATOR : named;
  if (!/^[^"\r\n]$/.test(delimiter)) throw new InputError('What parts the cells must be one character, and no quote.');
  const rows = rowsOf(text, delimiter);
  const mended = rows.some(({ fault }) => fault) ? rowsOf(requoted(text, delimiter), delimiter) : rows;
  return { ...tableOfGrid(mended, 'Line', headerRow, !text.endsWith('\n')), delimiter: named };
}
