import { InputError } from '../../core/errors';
import { parseRubricText, type RubricText } from '../../core/rubric';
import { isTooDeep, TOO_DEEP } from '../limits';
import { DROPPED, LiteralError, parseLiteral } from './python-literal';
import { normalKey, normalName } from '../columns/names';
import { haystackDocuments, isPointer, printedDocument, withoutScore } from './passage-shapes';
import { isBlank, isRecord, type Fields } from '../table';

/** Where tools put the text of a passage or a message, surest first. */
const TEXT_KEYS = [
  'text',
  'pagecontent',
  'content',
  'contents',
  'chunk',
  'passage',
  'document',
  'node',
  'answer',
  'output',
  'response',
  'question',
  'query',
  'input',
  'contentpreview',
  'snippet',
  'excerpt',
];
const SOURCE_KEYS = ['source', 'filename'];
const ID_KEYS = ['docid', 'documentid', 'chunkid', 'nodeid', 'id'];
/** A list's bracket is followed by a text, an object or its end; "[1] Smith found" is prose. */
const OPENS_LIST = /^(?:[[(]\s*(?:['"{[]|np\.|Document\(|None\b|nan\b|null\b)|\[[\d\s,.-]*\]$|\(\)$|array\()/;

type Keyed = (keys: readonly string[]) => unknown;

/** Gives the first filled value of a record under some keys, however the record spells them. */
function keyedIn(record: Fields): Keyed {
  const values = new Map<string, unknown>();
  for (const key in record) values.set(normalKey(key), record[key]);
  return (keys) => keys.map((key) => values.get(key)).find((value) => !isBlank(value));
}

/** A structured answer, as lines that can be checked one by one. */
function spelled(value: unknown): string {
  if (Array.isArray(value)) return value.map(spelled).join(', ');
  if (isRecord(value))
    return Object.entries(value)
      .map(([key, inner]) => `${key}: ${spelled(inner)}`)
      .join(', ');
  return textOf(value) ?? '';
}

const tidied = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text).trim();
const isFilledText = (value: unknown): value is string => typeof value === 'string' && !isBlank(value);

export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return tidied(value) || undefined;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return value.flatMap((item) => textOf(item) ?? []).join('\n') || undefined;
  if (!isRecord(value)) return undefined;
  const inner = keyedIn(value)(TEXT_KEYS);
  if (inner !== undefined) return textOf(inner);
  const filled = Object.entries(value).filter(([key, item]) => !isBlank(item) && !ID_KEYS.includes(normalName(key)));
  return filled.map(([key, item]) => `${key}: ${spelled(item)}`).join('\n') || undefined;
}

export interface ListCell {
  texts: string[];
  /** Present when every item has one. */
  ids?: string[];
  /** The files that the items come from. Present when every item names one. */
  sources?: string[];
  /** The cell was a list, not a single text. */
  isList: boolean;
  /** NumPy left items out when it printed the list. */
  dropped: boolean;
  /** A blank item stood before a filled one, which has moved up. */
  shifted: boolean;
  /** Present when the items only say which documents were found: the ids of those that have one. */
  pointers?: string[];
}

function sourceOf(keyed: Keyed): string | undefined {
  const about = keyed(['metadata', 'meta']);
  const source = keyed(SOURCE_KEYS) ?? (isRecord(about) && keyedIn(about)(SOURCE_KEYS));
  return typeof source === 'string' ? source : undefined;
}

function itemsIn(text: string, separator: string | undefined): unknown {
  if (OPENS_LIST.test(text)) {
    try {
      const items = haystackDocuments(text) ?? parseLiteral(text);
      if (isTooDeep(items)) throw new InputError(`is a list that ${TOO_DEEP}`);
      return items;
    } catch (error) {
      if (!(error instanceof LiteralError)) throw error;
      const isCutList = error.offset === text.length && /^\[\s*['"{]/.test(text);
      if (isCutList || error.message === TOO_DEEP) throw new InputError(`is a list that ${error.message}`);
    }
  }
  return separator ? textOf(text)?.split(separator) : text;
}

/** The items of a cell that may hold a list. Undefined for an empty cell. Throws only `InputError`. */
export function listOf(value: unknown, separator?: string): ListCell | undefined {
  if (isBlank(value)) return undefined;
  const parsed = typeof value === 'string' ? itemsIn(value.trim(), separator) : value;
  const items: unknown[] = Array.isArray(parsed) ? parsed : [parsed];
  // Nearly every cell of a large file ends here.
  if (items.every(isFilledText) && !items[0]?.startsWith('page_content='))
    return { texts: items.map(tidied), isList: items === parsed, dropped: false, shifted: false };
  const cell: ListCell = { texts: [], isList: items === parsed, dropped: items.includes(DROPPED), shifted: false };
  const [ids, sources]: [string[], string[]] = [[], []];
  let hadBlank = false;
  if (items.every(isPointer)) cell.pointers = items.flatMap((item) => textOf(keyedIn(item as Fields)(ID_KEYS)) ?? []);
  for (const written of items.some(Array.isArray) ? items.map(withoutScore).flat(2) : items) {
    const item = printedDocument(written) ?? written;
    const text = textOf(item);
    hadBlank ||= text === undefined;
    if (text === undefined) continue;
    cell.shifted ||= hadBlank;
    cell.texts.push(text);
    if (!isRecord(item)) continue;
    const keyed = keyedIn(item);
    const [id, source] = [textOf(keyed(ID_KEYS)), sourceOf(keyed)];
    if (id) ids.push(id);
    if (source) sources.push(source);
  }
  if (sources.length && sources.length === cell.texts.length) cell.sources = sources;
  if (ids.length && ids.length === cell.texts.length) cell.ids = ids;
  return cell;
}

export function rubricOf(value: unknown): RubricText {
  try {
    return parseRubricText(typeof value === 'string' ? parseLiteral(value) : value);
  } catch (error) {
    if (error instanceof LiteralError)
      throw new InputError('is not a rubric, which is an object with a criterion and five levels');
    throw error instanceof InputError ? new InputError(`is not a whole rubric. ${error.message.slice(0, -1)}`) : error;
  }
}
