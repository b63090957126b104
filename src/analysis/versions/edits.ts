// What differs between two runs' rows of one question, besides the answer.
import { best, unique } from '../../core/lists';
import type { Sample } from '../../core/sample';

export interface Edit {
  /** `passage` is one whose text changed, and `search` says only that other passages were retrieved. */
  of: 'question' | 'reference' | 'passage' | 'search';
  before?: string;
  after?: string;
}

/** Two passages that share this much of their words are versions of one. */
const SAME_PASSAGE = 0.6;
/** Characters shown on either side of what changed in a passage. */
const MARGIN = 60;

const tidied = (text = ''): string => text.replace(/\s+/g, ' ').trim();

/** Scripts without spaces are compared character by character. */
const wordsIn = (text: string): string[] => unique(text.toLowerCase().match(/\p{Lo}|[\p{L}\p{N}]+/gu) ?? []);

function likeness(one: readonly string[], other: readonly string[]): number {
  const all = new Set([...one, ...other]).size;
  return (one.length + other.length - all) / all;
}

/** The two texts without the long beginning and end that they share. */
function differingParts(before: string, after: string): Pick<Edit, 'before' | 'after'> {
  let [start, end] = [0, 0];
  while (start < before.length && before[start] === after[start]) start++;
  while (end < Math.min(before.length, after.length) - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  const from = start > MARGIN ? before.indexOf(' ', start - MARGIN) + 1 : 0;
  const [head, tail] = [from <= start ? from : start - MARGIN, Math.max(0, end - MARGIN)];
  const part = (text: string): string => `${head ? '…' : ''}${text.slice(head, text.length - tail)}${tail ? '…' : ''}`;
  return { before: part(before), after: part(after) };
}

function passageEdits(before: string[], after: string[]): Edit[] {
  const [gone, come] = [before.filter((text) => !after.includes(text)), after.filter((text) => !before.includes(text))];
  const earlier = gone.map((text) => ({ text, words: wordsIn(text) }));
  const edits = (earlier.length ? come : []).flatMap((text): Edit[] => {
    const words = wordsIn(text);
    const twin = best(earlier, (one) => likeness(one.words, words));
    return likeness(twin.words, words) >= SAME_PASSAGE ? [{ of: 'passage', ...differingParts(twin.text, text) }] : [];
  });
  return edits.length < Math.max(gone.length, come.length) ? [...edits, { of: 'search' }] : edits;
}

export function editsBetween(before: Sample, after: Sample): Edit[] {
  const edit = (of: Edit['of'], textOf: (sample: Sample) => string | undefined): Edit[] => {
    const [was, is] = [tidied(textOf(before)), tidied(textOf(after))];
    return was === is ? [] : [{ of, before: was, after: is }];
  };
  const passagesOf = ({ contexts = [] }: Sample): string[] => contexts.map((text) => tidied(text));
  return [
    ...edit('question', ({ question }) => question),
    ...edit('reference', ({ reference }) => reference?.join(' / ')),
    ...passageEdits(passagesOf(before), passagesOf(after)),
  ];
}
