import { listOf } from '../rows/cell-values';
import { itemsOf, pick, unpacked } from './values';

export interface Passage {
  text: string;
  id?: string;
}

/** The passages in a retriever's output. */
export function passagesIn(value: unknown): Passage[] {
  const held = unpacked(value);
  const list = pick(held, 'documents docs nodes chunks passages results contexts context matches hits output') ?? held;
  const items = itemsOf(list).map((item) => pick(item, 'document kwargs payload') ?? item);
  const { texts = [], ids, sources } = listOf(items.length ? items : list) ?? {};
  return texts.map((text, index) => ({ text, id: ids?.[index] ?? sources?.[index] }));
}

/** A tool's result is one passage, unless it is a list of documents. */
export function passagesOfResult(text: string): Passage[] {
  const items = itemsOf(text);
  if (items.length && items.every((item) => pick(item, 'page_content kwargs.page_content'))) return passagesIn(items);
  return text ? [{ text }] : [];
}
