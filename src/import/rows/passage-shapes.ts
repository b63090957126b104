// Ways in which retrievers write their results, besides a list of texts or of objects.
import { normalKey } from '../columns/names';
import { isBlank, isRecord, type Fields } from '../table';
import { LiteralError, parseLiteral } from './python-literal';

const HAYSTACK_DOCUMENT =
  /^([^,]*), content: (['"])([^]*?)\2(?=, (?:meta: \{|score: |embedding: |sparse_embedding: )|\)[\],] ?$)/;
/** Haystack prints this many characters of a document, then three dots. */
const PRINTED_LENGTH = 100;

/** A list of Haystack's documents as Python prints it. Their texts stand in quotes, but nothing in them is escaped. */
export function haystackDocuments(text: string): Fields[] | undefined {
  if (!/^\[Document\(id=[^,'"]*, content: /.test(text)) return undefined;
  const found = text
    .split(/Document\(id=/)
    .slice(1)
    .map((printed) => HAYSTACK_DOCUMENT.exec(printed));
  return found.every((match) => match !== null) ? found.map(([, id, , content]) => ({ id, content })) : undefined;
}

const PRINTED_DOCUMENT = /^page_content=(['"])([^]*?)\1(?: metadata=(\{[^]*\}))?$/;

/** A LangChain document as Python's `str` prints it. */
export function printedDocument(item: unknown): Fields | undefined {
  const [, , text, metadata] = (typeof item === 'string' && PRINTED_DOCUMENT.exec(item)) || [];
  if (text === undefined) return undefined;
  try {
    return { text, metadata: parseLiteral(metadata ?? '{}') };
  } catch (error) {
    if (error instanceof LiteralError) return { text };
    throw error;
  }
}

const LOCATES =
  /(?:^|doc|document|chunk|node|file|source|passage)id$|^(?:ur[il]|link|source|index|file(?:name|path)?)$|^(?:relevance|similarity|rerank(?:er)?|search)?score$/;
const DESCRIBES = /^(?:title|name|type|rank|page(?:number)?|distance|similarity|relevance)$/;

/** A record that says which document was found and how well it matched, but not what it says. */
export function isPointer(item: unknown): boolean {
  const keysOf = (record: Fields): string[] =>
    Object.entries(record).flatMap(([key, value]) =>
      isBlank(value) ? [] : isRecord(value) ? keysOf(value) : [normalKey(key.slice(key.lastIndexOf('.') + 1))],
    );
  const keys = isRecord(item) ? keysOf(item) : [];
  return keys.some((key) => LOCATES.test(key)) && keys.every((key) => LOCATES.test(key) || DESCRIBES.test(key));
}

/** Only the names of office files tend to hold spaces. */
const ADDRESS =
  /^(?:\w+:\/\/\S+|(?:(?:[^\s:]+ ){0,7}\S+\.(?:pdf|docx?|xlsx|pptx)|\S+\.(?:txt|md|html?|csv|json))(?:#\S+)?)$/i;
const LONGEST_CITATION = 500;

/** A text that only names documents, such as "https://…" or "Price list.pdf (page 3), terms.md". */
export function namesDocuments(text: string): boolean {
  if (text.length > LONGEST_CITATION && /\s/.test(text)) return false;
  const [first = '', ...rest] = text.split(/[,;|(]\s+|\s+\(|\n/).map((piece) => piece.trim());
  return ADDRESS.test(first) && rest.every((piece) => ADDRESS.test(piece) || /^\S*(?: \S+)?$/.test(piece));
}

export const isCutByPrinting = (text: string): boolean => text.length === PRINTED_LENGTH + 3 && text.endsWith('...');

const PASSAGE_KEY = /^(?:d|doc(?:ument)?|chunk|passage|context|source)[-_ ]?\d+$|\.[a-z]{2,4}$|^[\da-f-]{16,}$/i;

/** `{"doc1": "…", "doc2": "…"}` is a list of passages. `{"Q1": "$4M", "Q2": "$9M"}` is one, since its keys mean something. */
export function passagesById(value: unknown): Fields[] | undefined {
  const entries = isRecord(value) ? Object.entries(value) : [];
  const isById = entries.length && entries.every(([key, text]) => PASSAGE_KEY.test(key) && typeof text === 'string');
  return isById ? entries.map(([id, text]) => ({ id, text })) : undefined;
}

/** A count or a price is part of what was retrieved. */
const isScore = (value: unknown): boolean =>
  typeof value === 'number' && (Math.abs(value) <= 1 || /\.\d{3}/.test(String(value)));

/** The passage in `(passage, score)`. */
export function withoutScore(item: unknown): unknown {
  if (!Array.isArray(item) || item.length !== 2) return item;
  const [only, other] = (item as unknown[]).filter((part) => !isScore(part));
  return other === undefined && typeof only !== 'number' ? (only ?? item) : item;
}

/** Ids as people type them, "d1, d2", and a whole number as pandas writes it beside a blank, "12.0". */
export function typedIds(cell: string): string[] | undefined {
  const text = cell.trim();
  if (/^\d+\.0$/.test(text)) return [text.slice(0, -2)];
  const ids = text.split(/[,;\n]/).map((id) => id.trim());
  return ids.length > 1 && ids.every((id) => /^[^\s[\]()'"{}]*$/.test(id)) ? ids : undefined;
}
