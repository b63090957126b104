import type { Span } from '../../core/evidence';
import { citationMarkers } from '../structure/citations';
import { words, type Word } from './words';

export interface Entity extends Span {
  keys: string[];
}

/** A capital at the start of a sentence proves nothing, unless a name follows or the verb of a subject does. */
function opensWithName(text: string, word: Word, next: Word | undefined): boolean {
  if (word.kind !== 'content' || !/^\p{Lu}/u.test(text.slice(word.start)) || /(?:ing|ly|s)$/.test(word.text))
    return false;
  if (!next) return words(text).length === 1;
  const isNext = text.slice(word.end, next.start) === ' ';
  return isNext && (next.kind === 'name' || /^(?:is|was|has|had|\w+ed)$/.test(next.text));
}

/** Names, places, numbers and dates, each once. Neighbouring name words are one entity, and so is "XR-20B". */
export function entities(text: string): Entity[] {
  const markers = citationMarkers(text);
  const all = words(text).filter(({ start }) => !markers.some((marker) => start >= marker.start && start < marker.end));
  const found: (Entity & { isName: boolean })[] = [];
  for (const [index, word] of all.entries()) {
    const isName = word.kind === 'name' || opensWithName(text, word, all[index + 1]);
    const isListMark = /(?:^|\n)\s*$/.test(text.slice(0, word.start)) && /^[.)] /.test(text.slice(word.end));
    if (!isName && (word.kind !== 'number' || isListMark)) continue;
    const last = found.at(-1);
    const gap = text.slice(last?.end, word.start);
    if (last && (gap === '' || (last.isName && (gap === '-' || (isName && gap === ' '))))) {
      last.end = word.end;
      last.keys.push(word.key);
    } else found.push({ start: word.start, end: word.end, keys: [word.key], isName });
  }
  return found
    .filter(({ keys }, index) => found.findIndex((other) => other.keys.join() === keys.join()) === index)
    .map(({ start, end, keys }) => ({ start, end, keys }));
}

/** Where an entity's words stand together in a text, whatever their case. */
export function findEntity({ keys }: Entity, text: string): Span | undefined {
  const all = words(text);
  const matches = (word: Word | undefined, key: string): boolean => word?.key === key || !!word?.parts?.includes(key);
  const index = all.findIndex((_, from) => keys.every((key, offset) => matches(all[from + offset], key)));
  const [first, last] = [all[index], all[index + keys.length - 1]];
  return first && last && { start: first.start, end: last.end };
}
