import Papa from 'papaparse';
import { best } from '../core/lists';
import { unguarded } from '../text/formula';
import { findHeader, HEADER_SEARCH, tableOfGrid, type GridRow } from './grid';
import { checkRowCount } from './limits';
import type { Table } from './table';

const SEPARATORS = [',', '\t', ';', '|'];
const QUOTE_FAULTS: Record<string, string> = {
  MissingQuotes: 'opens a quote that is never closed; the file may have been cut off',
  InvalidQuotes: 'has a stray quote; a quote inside a quoted text must be doubled',
};

/** Prose is full of commas, so the separator is the one that gives the best header. */
function separatorOf(text: string): string {
  const start = text.slice(0, 200_000);
  return best(
    SEPARATORS,
    (delimiter) => findHeader(Papa.parse<string[]>(start, { delimiter, preview: HEADER_SEARCH }).data).strength,
  );
}

export function readCsv(raw: string): Table {
  const text = raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw;
  const rows: GridRow[] = [];
  let [line, lineBreak, filled] = [1, text.indexOf('\n'), 0];
  Papa.parse<string[]>(text, {
    delimiter: separatorOf(text),
    newline: '\n',
    step({ data, errors, meta }) {
      if (data.some(Boolean)) checkRowCount(++filled - HEADER_SEARCH);
      const fault = QUOTE_FAULTS[errors[0]?.code ?? ''];
      if (fault ?? data.some(Boolean)) rows.push({ line, values: data.map(unguarded), fault });
      for (; lineBreak >= 0 && lineBreak < meta.cursor; lineBreak = text.indexOf('\n', lineBreak + 1)) line++;
    },
  });
  return tableOfGrid(rows, 'Line', !text.endsWith('\n'));
}
