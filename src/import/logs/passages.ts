import { InputError } from '../../core/errors';
import { listOf } from '../rows/cell-values';
import { isPointer, namesDocuments } from '../rows/passage-shapes';
import { itemsOf, pick, pickText, unpacked } from './values';

export interface Passage {
  text: string;
  id?: string;
}

/** What a cell or a step holds of some sources. */
export interface Sources {
  passages: Passage[];
  /** The ids or addresses of those whose text is not there. */
  pointers: string[];
}

const LISTS = 'documents docs nodes chunks passages results contexts context matches hits output';
const POINTER_ID = 'id doc_id document_id chunk_id node_id file_id url uri source filename title';

/** The documents in a retriever's output: a list of them, or whatever else it holds. */
function documentsIn(value: unknown): unknown {
  const held = unpacked(value);
  const list = pick(held, LISTS) ?? held;
  const items = itemsOf(list).map((item) => pick(item, 'document kwargs payload') ?? item);
  return items.length ? items : list;
}

function passagesOf(documents: unknown): Passage[] {
  const { texts = [], ids, sources } = listOf(documents) ?? {};
  return texts.map((text, index) => ({ text, id: ids?.[index] ?? sources?.[index] }));
}

/** The passages in a retriever's output. */
export const passagesIn = (value: unknown): Passage[] => passagesOf(documentsIn(value));

/** The same, but a document that is only named is not taken for a passage. */
export function sourcesIn(value: unknown): Sources {
  const documents = documentsIn(value);
  const areAllNames = [documents].flat().every((item) => typeof item === 'string' && namesDocuments(item));
  // Among passages, some words that end in a file's name are a passage too.
  const isNamedOnly = (item: unknown): boolean =>
    typeof item === 'string' ? areAllNames || (!/\s/.test(item) && namesDocuments(item)) : isPointer(item);
  const named = [documents].flat().filter(isNamedOnly);
  const pointers = named.map((item) => (typeof item === 'string' ? item : (pickText(item, POINTER_ID) ?? '')));
  try {
    return {
      passages: passagesOf(named.length ? [documents].flat().filter((item) => !isNamedOnly(item)) : documents),
      pointers,
    };
  } catch (error) {
    // A list that was cut off as it was logged.
    if (error instanceof InputError) return { passages: [], pointers: [''] };
    throw error;
  }
}

/** A tool's result is one passage, unless it is a list of documents. */
export function passagesOfResult(text: string): Passage[] {
  const items = itemsOf(text);
  if (items.length && items.every((item) => pick(item, 'page_content kwargs.page_content'))) return passagesIn(items);
  return text ? [{ text }] : [];
}
