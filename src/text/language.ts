import { detectAll } from 'tinyld/light';
import { share } from '../core/lists';

const SAMPLE_LENGTH = 400;
/** Fewer words, or words that are names, units and codes, tell nothing of the language. */
const FEWEST_WORDS = 3;
/** English is assumed unless another language fits this many times better. */
const MARGIN = 2;

export function isNotEnglish(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (share(sample.match(/\p{L}/gu) ?? [], (letter) => !/\p{sc=Latin}/u.test(letter)) > 0.2) return true;
  if ((sample.match(/(?<=^|[\s'’])\p{Ll}{2,}/gu) ?? []).length < FEWEST_WORDS) return false;
  const guesses = detectAll(sample);
  const english = guesses.find(({ lang }) => lang === 'en')?.accuracy ?? 0;
  return guesses.some(({ accuracy }) => accuracy > MARGIN * english);
}

/** Whether a row is in another language. Its question and answer tell best; passages are often lists and records. */
export function isForeignRow(row: { question?: string; answer?: string; contexts?: string[] }): boolean {
  const { question = '', answer = '', contexts: [passage = ''] = [] } = row;
  const isProse = !/^\s*[{[]|\n\s*[-*•|]/.test(passage);
  return isNotEnglish(`${question.slice(0, SAMPLE_LENGTH / 2)} ${answer}`) || (isProse && isNotEnglish(passage));
}
