import { share } from '../core/lists';

const ENGLISH = /^(?:the|of|and|to|is|are|was|were|for|with|that|it|you|on|by|be|have|has|not|at|as|this|can|in|a)$/;
const LONG_ENOUGH = 25;

/** Whether most of a text's letters are not Latin, or many carry accents. Works on a single sentence. */
export function isForeign(text: string): boolean {
  const letters = text.slice(0, 400).match(/\p{L}/gu) ?? [];
  return share(letters, (letter) => letter > 'z') > 0.2;
}

/** Also catches other languages in plain Latin letters, given enough text. */
export function isNotEnglish(text: string): boolean {
  const found =
    text
      .slice(0, 600)
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  return isForeign(text) || (found.length >= LONG_ENOUGH && share(found, (word) => ENGLISH.test(word)) < 0.06);
}
