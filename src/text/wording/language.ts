import { detectAll } from 'tinyld/light';
import { share } from '../../core/lists';

const SAMPLE_LENGTH = 400;
/** Fewer words, or words that are names, units and codes, tell nothing of the language. */
const FEWEST_WORDS = 3;
const PROSE_WORDS = 10;
const ONLY_ENGLISH = /\b(?:the|and|you|your|with|are|what|does|how|this|that)\b/gi;
/** English is assumed unless another language fits this many times better. */
const FOREIGN_FIT_RATIO = 2;

export function isNotEnglish(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (share(sample.match(/\p{L}/gu) ?? [], (letter) => !/\p{sc=Latin}/u.test(letter)) > 0.2) return true;
  if ((sample.match(/(?<=^|[\s'’])\p{Ll}{2,}/gu) ?? []).length < FEWEST_WORDS) return false;
  if ((sample.match(ONLY_ENGLISH) ?? []).length >= 2) return false;
  const guesses = detectAll(sample);
  const english = guesses.find(({ lang }) => lang === 'en')?.accuracy ?? 0;
  return guesses.some(({ accuracy }) => accuracy > FOREIGN_FIT_RATIO * english);
}

/** Terse English, as in tables and lists, is often taken for another language, so one such text alone does not count. */
export function isForeignRow(row: { question?: string; answer?: string; contexts?: string[] }): boolean {
  const { question = '', answer = '', contexts: [passage = ''] = [] } = row;
  const texts = [`${question.slice(0, SAMPLE_LENGTH / 2)} ${answer}`, passage]
    .map((text) => text.slice(0, SAMPLE_LENGTH).trim())
    .filter(Boolean);
  const foreign = texts.filter(isNotEnglish);
  const isTelling = (text: string): boolean =>
    /[^\P{L}a-z]/iu.test(text) || (text !== texts[1] && (text.match(/ \p{Ll}+/gu) ?? []).length >= PROSE_WORDS);
  return foreign.some(isTelling) || (foreign.length > 0 && foreign.length === texts.length);
}
