// Finding texts in the prompt of a model call, however a template spaced, quoted or escaped them.
import { at, unique } from '../../core/lists';
import { remembered } from '../../core/memo';
import type { Passage } from '../logs/passages';

const WORD = /[\p{L}\p{N}]+/gu;
/** A lone space is left alone, which spares most of the replacements. */
const BETWEEN_WORDS = /[^\p{L}\p{N}]{2,}|[^\p{L}\p{N} ]/gu;
/** A prompt may hold only the start of a passage. Fewer words than this could be a heading that passages share. */
const LEAST_WORDS_OF_PART = 12;

/** JSON and Python write a line break or an accent as an escape. */
const unescaped = (text: string): string =>
  text.replace(/\\+(?:u([\da-f]{4})|[nrt])/gi, (_, code?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : ' ',
  );

/** A text's words in lower case, with one space between them and at each end. */
const spaced = remembered((text) => ` ${unescaped(text)} `.replace(BETWEEN_WORDS, ' ').toLowerCase());

export function wordCount(text: string): number {
  const words = spaced(text);
  let count = 0;
  for (let space = words.indexOf(' ', 1); space > 0; space = words.indexOf(' ', space + 1)) count++;
  return count;
}

/** The first `count` words of what `spaced` gave. */
const firstWords = (words: string, count: number): string =>
  `${words
    .trimEnd()
    .split(' ', count + 1)
    .join(' ')} `;

/** A passage's first `count` words, as it writes them. */
function opening(text: string, count: number): string {
  const plain = unescaped(text);
  const next = [...plain.matchAll(WORD)][count];
  return plain.slice(0, next?.index).trimEnd();
}

const starts = new WeakMap<Passage, string>();

/** One passage is looked for in many texts, and most of them do not even hold its start. */
function startOf(passage: Passage): string {
  const start = starts.get(passage) ?? firstWords(spaced(passage.text), LEAST_WORDS_OF_PART);
  starts.set(passage, start);
  return start;
}

export class Prompt {
  private readonly words: string;

  constructor(private readonly text: string) {
    this.words = spaced(text);
  }

  holds(text: string): boolean {
    return spaced(text) !== ' ' && this.words.includes(spaced(text));
  }

  /** Its text with these parts cut out. */
  without(parts: readonly string[]): string {
    const text = unescaped(this.text);
    const words = [...text.matchAll(WORD)];
    const cuts = parts
      .filter((part) => this.holds(part))
      .map((part) => {
        const before = this.words.slice(0, this.words.lastIndexOf(spaced(part))).split(' ').length - 1;
        const [first, last] = [at(words, before), at(words, before + wordCount(part) - 1)];
        return { start: first.index, end: last.index + last[0].length };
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

  /** A passage whose start the prompt holds, as far as it holds it. */
  private heldPart(passage: Passage): Passage {
    const words = spaced(passage.text);
    if (this.words.includes(words)) return passage;
    let [least, most] = [LEAST_WORDS_OF_PART, wordCount(passage.text)];
    while (most - least > 1) {
      const middle = Math.floor((least + most) / 2);
      if (this.words.includes(firstWords(words, middle))) least = middle;
      else most = middle;
    }
    return { ...passage, text: opening(passage.text, least) };
  }

  /** The passages that it holds, in its order, and as far as it holds them. */
  shown(passages: readonly Passage[]): Passage[] {
    const found = unique(passages)
      .filter((whole) => startOf(whole) !== ' ' && this.words.includes(startOf(whole)))
      .map((whole) => {
        const passage = this.heldPart(whole);
        const start = this.words.indexOf(spaced(passage.text));
        return { start, end: start + spaced(passage.text).length, isWhole: passage === whole, passage };
      });
    // What lies inside another passage was not shown in its own right.
    let reached = 0;
    return found
      .sort((a, b) => a.start - b.start || b.end - a.end || Number(b.isWhole) - Number(a.isWhole))
      .filter(({ end }) => end > reached && (reached = end))
      .map(({ passage }) => passage);
  }
}
