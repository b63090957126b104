import { InputError } from '../../core/errors';
import { best, range } from '../../core/lists';
import { formatOf, LISTED_FORMATS } from '../log-formats';
import { messageTable } from '../logs/message-table';
import { unlistedChats } from '../logs/unlisted-chats';
import { checkListLength, WRAPPER_DEPTH } from './list-length';
import { missingPages, recordCounter, recordsOfPages } from './pages';
import { tableOfGrid } from './grid';
import { checkRowCount, TOO_DEEP } from '../limits';
import { LiteralError, literalsIn, parseLiteral } from '../rows/python-literal';
import { knownCount, meaningOf } from '../columns/names';
import { columnsOf, isRecord, lineAt, tableOf, valueAt, type Fields, type Table, type TableRow } from '../table';

export interface JsonOptions {
  /** The dotted path of the list to read. */
  list?: string;
  /** Takes the records as they stand, even if they are a log or traces. */
  plain?: boolean;
}

const isIndex = (key: string): boolean => /^\d+$/.test(key);
const isIndexed = (value: unknown): value is Fields =>
  isRecord(value) && Object.keys(value).length > 0 && Object.keys(value).every(isIndex);

const isListOfRecords = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && value.every(isRecord);

/** Bedrock keeps what is evaluated in a list of turns; each is a row. A bare list may be a chat. */
function rowsOf(value: unknown, line: number): TableRow[] {
  if (isListOfRecords(value)) return [{ line, cells: { messages: value } }];
  if (!isRecord(value)) return [{ line, cells: {}, fault: 'is not an object with named fields' }];
  const { conversationTurns: turns, ...rest } = value;
  if (!Array.isArray(turns)) return [{ line, cells: value }];
  return turns.map((turn) => ({ line, cells: { ...rest, ...(isRecord(turn) && turn) } }));
}

/** `{"question": [...], "answer": [...]}`, or pandas' `{"question": {"0": ...}}`. */
function byColumn(document: Fields): Fields[] | undefined {
  const lists = columnsOf([document]).flatMap((column): [string, Fields][] => {
    const value = valueAt(document, column);
    return !column.path.some(isIndex) && (Array.isArray(value) || isIndexed(value))
      ? [[column.name, value as Fields]]
      : [];
  });
  const leading = lists.find(([name]) =>
    /^(?:question|answer)$/.test(meaningOf(name.split('.').at(-1) ?? '')?.target ?? ''),
  );
  const isOnlyLists = lists.length > 1 && lists.length === Object.keys(document).length;
  const [name, first] = leading ?? (isOnlyLists ? lists[0] : undefined) ?? [];
  if (!first || Object.values(first).some((item) => isRecord(item) && knownCount(Object.keys(item)) > 1))
    return undefined;
  const keys = Object.keys(first);
  const uneven = lists.find(([, items]) => Array.isArray(items) && items.length !== keys.length);
  if (uneven && leading)
    throw new InputError(
      `"${name}" has ${keys.length} items and "${uneven[0]}" has ${Object.keys(uneven[1]).length}, so they cannot be paired.`,
    );
  return uneven
    ? undefined
    : keys.map((key) => Object.fromEntries(lists.map(([column, items]) => [column, items[key]])));
}

/** The lists of records in a document, by their dotted paths. */
function listsWithin(value: unknown, path: string[] = []): [string, unknown[]][] {
  if (Array.isArray(value)) return value.some(isRecord) ? [[path.join('.'), value]] : [];
  return isRecord(value) && path.length < WRAPPER_DEPTH
    ? Object.entries(value).flatMap(([key, inner]) => listsWithin(inner, [...path, key]))
    : [];
}

const fieldCount = (records: readonly unknown[]): number =>
  knownCount(
    columnsOf(records.slice(0, 20).flatMap((record) => rowsOf(record, 0).map(({ cells }) => cells))).map(
      ({ name }) => name,
    ),
  );

/** The records in a JSON document, whichever way they are laid out. */
function recordsIn(document: Fields, lists: unknown[][]): unknown[] {
  const { columns, data } = document;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((values) =>
      Object.fromEntries(range(columns.length).map((index) => [String(columns[index]), values[index]])),
    );
  }
  const values = Object.values(document);
  if (isIndexed(document) && values.every(isRecord)) return values;
  const keyed =
    values.length > 1 && values.every((value) => isRecord(value) && knownCount(Object.keys(value)) > 1) ? [values] : [];
  const isOneRow = Object.entries(document).some(
    ([key, value]) => typeof value === 'string' && meaningOf(key)?.target === 'answer',
  );
  if (isOneRow) return [document];
  const isAsked = columnsOf([document]).some(
    (column) =>
      meaningOf(column.path.at(-1) ?? '')?.target === 'question' && typeof valueAt(document, column) === 'string',
  );
  const hasReplies = lists.some((list) => list === document.modelResponses || list === document.predictions);
  return (isAsked && hasReplies ? undefined : byColumn(document)) ?? best([...keyed, ...lists, [document]], fieldCount);
}

/** The records of a document that is a log, or holds one. */
function logIn(document: Fields, lists: unknown[][]): unknown[] | undefined {
  if (formatOf([document], LISTED_FORMATS)) return [document];
  const log = lists.find((records) => formatOf(records));
  const areMessages = (records: unknown[]): boolean => formatOf(records, LISTED_FORMATS) === messageTable;
  // Several lists of messages, as under their sessions' ids, are as many conversations. A table is not searched for chats.
  const mayHoldChats = log
    ? areMessages(log) && lists.some((records) => records !== log && areMessages(records))
    : knownCount(Object.keys(document)) < 2 && !lists.some((records) => fieldCount(records) > 1);
  return mayHoldChats && unlistedChats.accepts(document) ? [document] : log;
}

function tableOfDocument(document: Fields, { list, plain }: JsonOptions): Table {
  const found = new Map(listsWithin(document));
  const [names, lists] = [[...found.keys()], [...found.values()]];
  const wanted =
    list === undefined ? undefined : found.get(names.find((name) => name.toLowerCase() === list.toLowerCase()) ?? '');
  if (list !== undefined && !wanted)
    throw new InputError(`There is no list "${list}". The lists are: ${names.join(', ') || 'none'}.`);
  const isOneRow = knownCount(Object.keys(document).filter((key) => typeof document[key] === 'string')) > 1;
  const logged = plain ? undefined : logIn(document, isOneRow ? [] : lists);
  const records = wanted ?? logged ?? recordsIn(document, lists);
  const [table, chosen] = [tableOfRecords(records), names.find((name) => found.get(name) === records)];
  if (chosen === undefined) return table;
  table.notes.push(...missingPages([document]));
  if (names.length > 1) table.notes.push(`The list "${chosen}" was read, of ${names.slice(0, 10).join(', ')}.`);
  return { ...table, lists: { names, chosen } };
}

function tableOfRows(rows: TableRow[], unit: Table['unit']): Table {
  const paged = recordsOfPages(rows);
  return tableOf(paged ?? rows, unit, paged && missingPages(rows.map(({ cells }) => cells)));
}

/** Line by line, so that a file with too many is refused without being cut up whole. */
function* linesOf(text: string): Generator<[index: number, content: string]> {
  let [index, start] = [0, 0];
  for (const end of text.matchAll(/\r\n?|\n/g)) {
    yield [index++, text.slice(start, end.index)];
    start = end.index + end[0].length;
  }
  yield [index, text.slice(start)];
}

/** Documents one after another, each over several lines, as a console prints them. */
function readDocuments(text: string): Table {
  const rows: TableRow[] = [];
  const count = recordCounter();
  let [line, counted] = [1, 0];
  for (const { value, offset } of literalsIn(text)) {
    count(value);
    line += lineAt(text.slice(counted, offset), Infinity) - 1;
    counted = offset;
    rows.push(...rowsOf(value, line));
  }
  return tableOfRows(rows, 'Line');
}

export function readJsonLines(text: string): Table {
  const rows: TableRow[] = [];
  const count = recordCounter();
  for (const [index, content] of linesOf(text)) {
    if (!/\S/.test(content)) continue;
    checkRowCount(rows.length + 1);
    try {
      checkListLength(content);
      const value = parseLiteral(content);
      count(value);
      rows.push(...rowsOf(value, index + 1));
    } catch (error) {
      if (!(error instanceof LiteralError)) throw error;
      if (error.message === TOO_DEEP) throw new InputError(`Line ${index + 1} ${TOO_DEEP}.`);
      rows.push({ line: index + 1, cells: {}, fault: `is not valid JSON: it ${error.message}` });
    }
  }
  return tableOfRows(rows, 'Line');
}

/** One document, or one a line, whatever the file's name says. */
export function readJson(text: string, options: JsonOptions = {}): Table {
  if (/^\s*(?:\{[^\r\n]*\}[ \t]*[\r\n]\s*\S|\[\{[^\r\n]*\}\][ \t]*[\r\n]\s*\[)/.test(text)) return readJsonLines(text);
  checkListLength(text, options.list);
  let document: unknown;
  try {
    if (/^\s*\{/.test(text) && /\n\}\s*\{/.test(text)) return readDocuments(text);
    document = parseLiteral(text);
  } catch (error) {
    if (!(error instanceof LiteralError)) throw error;
    throw new InputError(`The file is not valid JSON: at line ${lineAt(text, error.offset)} it ${error.message}.`);
  }
  return isRecord(document) ? tableOfDocument(document, options) : tableOfRecords([document].flat());
}

export function tableOfRecords(records: readonly unknown[]): Table {
  if (records.length && records.every(Array.isArray) && !records.some(isListOfRecords))
    return tableOfGrid(
      records.map((values, index) => ({ line: index + 1, values })),
      'Row',
    );
  checkRowCount(records.length);
  if (records.length && records.every((record) => typeof record === 'string' && !/^\s*[[{]/.test(record)))
    return tableOfGrid(
      records.map((text, index) => ({ line: index + 1, values: [text] })),
      'Row',
      0,
    );
  return tableOfRows(
    records.flatMap((record, index) => rowsOf(record, index + 1)),
    'Row',
  );
}
