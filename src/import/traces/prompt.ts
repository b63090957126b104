// Finding texts in the prompt of a model call, however a template spaced, quoted or escaped them.
import { at } from '../../core/lists';
import type { Passage } from '../logs/passages';

const WORD = /[\p{L}\p{N}]+/gu;
/** A prompt may hold only the start of a passage. Fewer words than this could be a heading that passages share. */
const LEAST_WORDS_OF_PART = 12;

/** JSON and Python write a line break or an accent as an escape. */
const unescaped = (text: string): string =>
  text.replace(/\\+(?:u([\da-f]{4})|[nrt])/gi, (_, code?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : ' ',
  );

export const wordsOf = (text: string): string[] =>
  unescaped(text)
    .match(WORD)
    ?.map((word) => word.toLowerCase()) ?? [];

const spaced = (words: string[]): string => ` ${words.join(' ')} `;

/** A passage's first `count` words, as it writes them. */
function opening(text: string, count: number): string {
  const next = [...text.matchAll(WORD)][count];
  return text.slice(0, next?.index).trimEnd();
}

interface Spelling {
  words: string[];
  whole: string;
  start: string;
}

const spellings = new WeakMap<Passage, Spelling>();

/** One passage is looked for in many texts. */
function spellingOf(passage: Passage): Spelling {
  const known = spellings.get(passage);
  if (known) return known;
  const words = wordsOf(passage.text);
  const spelling = { words, whole: spaced(words), start: spaced(words.slice(0, LEAST_WORDS_OF_PART)) };
  spellings.set(passage, spelling);
  return spelling;
}

export class Prompt {
  private readonly words: string;

  constructor(private readonly text: string) {
    this.words = spaced(wordsOf(text));
  }

  holds(text: string): boolean {
    const words = wordsOf(text);
    return words.length > 0 && this.words.includes(spaced(words));
  }

  /** Its text with these parts cut out. */
  without(parts: readonly string[]): string {
    const text = unescaped(this.text);
    const words = [...text.matchAll(WORD)];
    const cuts = parts.flatMap((part) => {
      const own = wordsOf(part);
      const place = this.words.lastIndexOf(spaced(own));
      if (place < 0 || !own.length) return [];
      const count = this.words.slice(0, place).split(' ').length - 1;
      const [first, last] = [at(words, count), at(words, count + own.length - 1)];
      return [{ start: first.index, end: last.index + last[0].length }];
    });
    let reached = 0;
    const pieces = cuts
      .sort((a, b) => a.start - b.start)
      .map(({ start, end }) => {
        const before = text.slice(reached, Math.max(reached, start));
        reached = Math.max(reached, end);
        return before;
      });
    return [...pieces, text.slice(reached)]
      .map((piece) => piece.replace(/^[.?!。？]+/, '').trim())
      .filter(Boolean)
      .join('\n');
  }

  /** How many of a passage's words, from the first on, stand together in the prompt. */
  private reach(passage: Passage): number {
    const { words, whole, start } = spellingOf(passage);
    if (!this.words.includes(start)) return 0;
    if (this.words.includes(whole)) return words.length;
    const holds = (count: number): boolean => this.words.includes(spaced(words.slice(0, count)));
    let [least, most] = [LEAST_WORDS_OF_PART, words.length];
    while (most - least > 1) {
      const middle = Math.floor((least + most) / 2);
      if (holds(middle)) least = middle;
      else most = middle;
    }
    return least;
  }

  /** The passages that it holds, in its order, and as far as it holds them. */
  shown(passages: readonly Passage[]): Passage[] {
    const found = passages.flatMap((passage) => {
      const { words } = spellingOf(passage);
      const count = words.length && this.reach(passage);
      if (!count) return [];
      const part = spaced(words.slice(0, count));
      const start = this.words.indexOf(part);
      const isWhole = count === words.length;
      return [
        {
          start,
          end: start + part.length,
          isWhole,
          passage: isWhole ? passage : { ...passage, text: opening(passage.text, count) },
        },
      ];
    });
    // What lies inside another passage was not shown in its own right.
    let reached = 0;
    return found
      .sort((a, b) => a.start - b.start || b.end - a.end || Number(b.isWhole) - Number(a.isWhole))
      .filter(({ end }) => end > reached && (reached = end))
      .map(({ passage }) => passage);
  }
}
