// An API hands out its records in pages, and a saved reply may be one page of many.
import { checkRowCount } from '../limits';
import { pick, pickNumber } from '../logs/values';
import { isRecord, type Fields, type TableRow } from '../table';

const ABOUT_PAGES = 'meta pagination paging';
const MORE = 'has_more has_next_page next_page_token next_cursor next_page cursors.next links.next';

const aboutPages = (document: Fields): unknown[] => [pick(document, ABOUT_PAGES), document];
const numberIn = (document: Fields, paths: string): number | undefined =>
  aboutPages(document).flatMap((about) => pickNumber(about, paths) ?? [])[0];
const pageCount = (document: Fields): number | undefined => numberIn(document, 'total_pages page_count');
const moreMark = (document: Fields): unknown => aboutPages(document).flatMap((about) => pick(about, MORE) ?? [])[0];

/** Says so where these replies are not all the pages that there are. */
export function missingPages(pages: readonly Fields[]): string[] {
  const last = pages.at(-1) ?? {};
  const [total = 0, held] = [
    pageCount(last),
    new Set(pages.map((page, index) => numberIn(page, 'page') ?? index)).size,
  ];
  if (total > held) return [`The file holds ${held} of ${total} pages of an export. The others are missing.`];
  return !total && moreMark(last) ? ['The file ends with a page of an export that has more. Those are missing.'] : [];
}

const isPage = (document: Fields): boolean =>
  Array.isArray(document.data) &&
  document.data.every(isRecord) &&
  (pageCount(document) ?? moreMark(document)) !== undefined;

/** Counts the records of a file's documents as they are read, and refuses it at the first too many. */
export function recordCounter(): (document: unknown) => void {
  let count = 0;
  return (document) =>
    checkRowCount((count += isRecord(document) && isPage(document) ? (document.data as Fields[]).length : 1));
}

/** The records of pages that were saved one after another; nothing, if the rows are not pages. */
export function recordsOfPages(rows: readonly TableRow[]): TableRow[] | undefined {
  return rows.length && rows.every(({ cells }) => isPage(cells))
    ? rows.flatMap(({ line, cells }) => (cells.data as Fields[]).map((record) => ({ line, cells: record })))
    : undefined;
}
