// Finding texts in the prompt of a model call, however a template spaced, quoted or escaped them.
import type { Span } from '../../core/evidence';
import { at, sum, unique } from '../../core/lists';
import { remembered } from '../../core/memo';
import type { Passage } from '../logs/passages';

const LETTER = /[\p{L}\p{N}]/u;
const WORD = /[\p{L}\p{N}]+/gu;
/** A lone space is left alone, which spares most of the replacements. */
const BETWEEN_WORDS = /[^\p{L}\p{N}]{2,}|[^\p{L}\p{N} ]/gu;
/** A prompt may hold only the start of a passage. Fewer words than this could be a heading that passages share. */
const LEAST_WORDS_OF_PART = 12;
const USUAL_LENGTH_OF_START = 160;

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
  const known = starts.get(passage);
  if (known) return known;
  const head = passage.text.slice(0, USUAL_LENGTH_OF_START);
  // The cut may fall inside a word or an escape.
  const start = firstWords(
    spaced(wordCount(head) > LEAST_WORDS_OF_PART + 1 ? head : passage.text),
    LEAST_WORDS_OF_PART,
  );
  starts.set(passage, start);
  return start;
}

export class Prompt {
  private knownWords?: string;

  constructor(private readonly text: string) {}

  private get words(): string {
    return (this.knownWords ??= spaced(this.text));
  }

  /** Where a part stands letter for letter, as whole words. Most do, which spares reading either text word by word. */
  private exactPlace(part: string, start = this.text.indexOf(part)): Span | undefined {
    const end = start + part.length;
    const isWhole = start >= 0 && !LETTER.test(this.text.charAt(start - 1) + this.text.charAt(end));
    return isWhole && LETTER.test(part) ? { start, end } : undefined;
  }

  holds(text: string): boolean {
    return this.exactPlace(text) !== undefined || (spaced(text) !== ' ' && this.words.includes(spaced(text)));
  }

  /** Where the words of those parts that it holds last stand in `plain`, which is its text without escapes. */
  private placesByWords(plain: string, parts: readonly string[]): Span[] {
    if (sum(parts.map(wordCount)) === wordCount(this.text)) return [{ start: 0, end: plain.length }];
    const words = [...plain.matchAll(WORD)];
    return parts
      .filter((part) => spaced(part) !== ' ' && this.words.includes(spaced(part)))
      .map((part) => {
        const before = this.words.slice(0, this.words.lastIndexOf(spaced(part))).split(' ').length - 1;
        const [first, last] = [at(words, before), at(words, before + wordCount(part) - 1)];
        return { start: first.index, end: last.index + last[0].length };
      });
  }

  /** Its text with these parts cut out. */
  without(parts: readonly string[]): string {
    const exact = parts.filter(Boolean).map((part) => this.exactPlace(part, this.text.lastIndexOf(part)));
    const areExact = exact.every((place) => place !== undefined);
    const text = areExact ? this.text : unescaped(this.text);
    const cuts = areExact ? exact : this.placesByWords(text, parts);
    let reached = 0;
    const pieces = cuts
      .sort((a, b) => a.start - b.start)
      .map(({ start, end }) => {
        const before = text.slice(reached, Math.max(reached, start));
        reached = Math.max(reached, end);
        return before;
      });
    return [...pieces, text.slice(reached)]
      .map((piece) =>
        unescaped(piece)
          .replace(/^[.?!。？]+/, '')
          .trim(),
      )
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
    if (!this.text) return [];
    const distinct = unique(passages);
    const exact = distinct.flatMap((passage) => {
      const place = this.exactPlace(passage.text);
      return place ? [{ start: place.start, end: place.end, isWhole: true, passage }] : [];
    });
    const hasStart = (passage: Passage): boolean => startOf(passage) !== ' ' && this.words.includes(startOf(passage));
    const found =
      exact.length === distinct.length
        ? exact
        : distinct.filter(hasStart).map((whole) => {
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
