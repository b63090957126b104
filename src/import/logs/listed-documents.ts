// Documents that a log keeps beside a message, under a key of its own choosing.
import { normalKey } from '../columns/names';
import { isRecord } from '../table';
import { roleIn } from './roles';
import { pick } from './values';

const NAMES_SOURCES =
  /retriev|source|knowledge|grounding(?:chunk|doc)|context|passage|chunk|doc(?:ument)?s|hits|searchresult/;
const NAMES_TRUTH = /gold|expected|reference|truth|relevant|positive|negative/;
/** Lists that are read in other ways, or that only quote the answer or lead up to it. */
const KNOWN =
  /^(?:contents?|parts|blocks|messages?|annotations|citations)$|tool|attachments|reasoning|thinking|supports/;
const DOCUMENT_TEXT = 'text content page_content snippet data.text data.snippet';

/** Gemini wraps each document in the name of its kind. */
function unwrapped(item: unknown): unknown {
  const [only, other] = isRecord(item) ? Object.values(item) : [];
  return isRecord(only) && other === undefined ? only : item;
}

const holdsText = (item: unknown): boolean => typeof pick(item, DOCUMENT_TEXT) === 'string' && !roleIn(item);

function listsIn(record: unknown, depth: number): [key: string, items: unknown[]][] {
  if (!isRecord(record) || !depth) return [];
  return Object.entries(record).flatMap(([key, value]): [string, unknown[]][] => {
    if (typeof value !== 'object' || KNOWN.test(normalKey(key)) || NAMES_TRUTH.test(normalKey(key))) return [];
    if (!Array.isArray(value)) return listsIn(value, depth - 1);
    const items = value.map(unwrapped);
    return items.some(holdsText) ? [[key, items]] : [];
  });
}

/** The first list of texts whose key speaks of sources, and the keys of the lists whose meaning is not known. */
export function listedDocuments(record: unknown): { documents?: unknown[]; otherKeys: string[] } {
  const lists = listsIn(record, 2);
  const named = lists.find(([key]) => NAMES_SOURCES.test(normalKey(key)));
  return { documents: named?.[1], otherKeys: lists.filter((list) => list !== named).map(([key]) => key.slice(0, 40)) };
}
