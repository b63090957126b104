import type { Span } from '../../core/evidence';
import { remembered } from '../../core/memo';
import { CALENDAR_WORDS, FUNCTION_WORDS, NEGATIONS, NUMBER_WORDS, UNITS } from './vocabulary';

export interface Word extends Span {
  /** Lower case, with ligatures and broken words mended. */
  text: string;
  /** Equal for forms of one word: "Refunds" and "refunded", "two" and "2", "Jan" and "January". */
  key: string;
  kind: 'function' | 'negation' | 'number' | 'name' | 'content';
  /** The keys of a hyphenated word's halves. */
  parts?: string[];
}

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
/** Runs of text without spaces; bounded, since the segmenter takes quadratic time on long input. */
const CHUNK = /(?:\p{L}-[ \t]*\r?\n\s*(?=\p{Ll})|\S){1,500}/gu;
/** Chromium parts "p.m" and Node does not. Both keep a word whole at an apostrophe, so the segmenter is shown that. */
const INNER_STOP = /(?<=[\p{L}\p{M}])[.:．：](?=\p{L})/gu;
const SIMPLE = /^[A-Za-z]+[.,;:!?]?$/;
const HYPHEN = /^[-‐\u00ad](?:[ \t]*\r?\n\s*)?$/;
const HANGUL_ENDING =
  /(?:입니다|습니다|합니다|됩니다|에서는|에서|에게|으로|부터|까지|보다|이다|하다|했다|한다|어요|아요|해요|[은는이가을를의에로와과도만다요])$/;

function stem(word: string): string {
  if (/^\p{Script=Hangul}/u.test(word)) return (word.replace(HANGUL_ENDING, '') || word).slice(0, 3);
  if (word.length <= 3) return word;
  const singular = word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  const root = singular.replace(/ied$/, 'y').replace(/(?<=.{3})(?:ation|ment|ing|ion|ed|ly)$/, '');
  return root
    .replace(/(?<=.{3})e$/, '')
    .replace(/([b-df-hj-np-tv-z])\1$/, '$1')
    .replace(/iz$/, 'is');
}

const MONTH_BY_ABBREVIATION = new Map([...CALENDAR_WORDS].slice(0, 12).map((month) => [month.slice(0, 3), month]));
MONTH_BY_ABBREVIATION.set('sept', 'september');

function classify(written: string, opensSentence: boolean): Omit<Word, keyof Span> {
  const text = written
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/'(?:s|re|ve|ll|d|m)$/, '');
  const capital = /^\p{Lu}/u.test(written);
  if (/^\d/.test(text)) {
    const digits = text.replace(/,(?=\d{3}(?!\d))/g, '').replace(/(?:st|nd|rd|th)$/, '');
    return { text, key: /^\d{1,12}(?:\.\d+)?$/.test(digits) ? String(Number(digits)) : digits, kind: 'number' };
  }
  const number = NUMBER_WORDS.get(text);
  // "One" is a pronoun as often as a count.
  if (number) return { text, key: number, kind: text === 'one' ? 'function' : 'number' };
  const calendar = MONTH_BY_ABBREVIATION.get(text) ?? (CALENDAR_WORDS.has(text) ? text : undefined);
  if (calendar && capital && !(text === 'may' && opensSentence)) return { text, key: calendar, kind: 'name' };
  if (NEGATIONS.has(text) || /n't$|않|없|아니/.test(text)) return { text, key: 'not', kind: 'negation' };
  const acronym = /^\p{Lu}.*[\p{Lu}\d]/u.test(written);
  if (FUNCTION_WORDS.has(text) && !acronym) return { text, key: text, kind: 'function' };
  const key = calendar ?? (text.length > 1 ? UNITS.get(text) : undefined) ?? stem(text.replace(/\./g, ''));
  return { text, key, kind: acronym || (capital && !opensSentence) ? 'name' : 'content' };
}

/** Word spans, with a number parted from a unit that is written against it, as in "5mg". */
function spansIn(text: string): Span[] {
  return [...text.matchAll(CHUNK)].flatMap(({ 0: chunk, index: offset }) => {
    if (SIMPLE.test(chunk)) return [{ start: offset, end: offset + chunk.replace(/\W$/, '').length }];
    return [...segmenter.segment(chunk.replace(INNER_STOP, '’'))].flatMap(({ segment, index }) => {
      if (!/[\p{L}\p{N}]/u.test(segment)) return [];
      const [start, end] = [offset + index, offset + index + segment.length];
      const digits = /^\d(?:[\d.,]*\d)?(?!(?:st|nd|rd|th)$)(?=\p{L}+$)/u.exec(segment)?.[0].length;
      if (!digits) return [{ start, end }];
      return [
        { start, end: start + digits },
        { start: start + digits, end },
      ];
    });
  });
}

function joined(first: Word, second: Word): Word {
  const span = { start: first.start, end: second.end };
  const text = first.text + second.text;
  if (first.kind === 'number' && NUMBER_WORDS.has(second.text)) {
    return { ...span, text, key: String(Number(first.key) + Number(second.key)), kind: 'number' };
  }
  const parts = [...(first.parts ?? [first.key]), second.key];
  const { key, kind } = classify(text, true);
  return { ...span, text, key, kind: first.kind === 'name' ? 'name' : kind, parts };
}

/** The words of a text. A word broken by a hyphen, at a line's end or not, is one word. */
export const words = remembered((text): Word[] => {
  const found: Word[] = [];
  for (const span of spansIn(text)) {
    const previous = found.at(-1);
    const gap = text.slice(previous?.end ?? 0, span.start);
    const opensSentence = !previous || /[.!?:|•"“]|\n\s*[-*#\d\n]/.test(gap);
    const word = { ...span, ...classify(text.slice(span.start, span.end).normalize('NFKC'), opensSentence) };
    const isCompound =
      previous &&
      HYPHEN.test(gap) &&
      (previous.kind === 'number' ? /ty$/.test(previous.text) && NUMBER_WORDS.has(word.text) : word.kind !== 'number');
    if (isCompound) found[found.length - 1] = joined(previous, word);
    else found.push(word);
  }
  return found;
}, 2048);

export const isMeaningful = (word: Word): boolean => word.kind !== 'function';

export const meaningfulWords = (text: string): Word[] => words(text).filter(isMeaningful);

export function keysOf(found: readonly Word[]): Set<string> {
  return new Set(found.flatMap((word) => [word.key, ...(word.parts ?? [])]));
}

export function isAmong(word: Word, keys: ReadonlySet<string>): boolean {
  return keys.has(word.key) || (word.parts?.every((part) => keys.has(part)) ?? false);
}

/** The share of the meaningful words of `text` that `other` has; 0 when there are none. */
export function wordCover(text: string, other: string): number {
  const keys = keysOf(words(other));
  const wanted = meaningfulWords(text);
  return wanted.length ? wanted.filter((word) => isAmong(word, keys)).length / wanted.length : 0;
}
