export const LOCALES = ['en', 'de', 'fr', 'es', 'pt', 'it', 'nl', 'pl', 'ru', 'sv', 'tr', 'zh', 'ja', 'ko'];

/** Word edges that ignore Chinese, Japanese and Korean, where words touch their numbers. */
const LETTER = '[a-zß-öø-ɏа-яё\\u0900-\\u0963]';
export const START = `(?<!${LETTER})`;
export const END = `(?:(?!${LETTER})|(?<!${LETTER}))`;

const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits in a run from zero to nine. */
function digitOf(code: number): string {
  let zero = code;
  while (DIGIT.test(String.fromCharCode(zero - 1))) zero--;
  return String((code - zero) % 10);
}

function plainCharacter(character: string): string {
  const code = character.charCodeAt(0);
  if (DIGIT.test(character)) return digitOf(code);
  if (/\s/.test(character)) return ' ';
  if (character === '，') return character;
  if (code > 0xff00 && code < 0xff5f) return String.fromCharCode(code - 0xfee0);
  return (
    { '−': '-', '‑': '-', '’': "'", '٫': '.', '٬': ',', '٪': '%', '￥': '¥', İ: 'i', º: '°' }[character] ?? character
  );
}

/** Lower case with ASCII digits, and every offset unchanged. */
export const plain = (text: string): string => text.replace(/[\u0080-\uffff]/g, plainCharacter).toLowerCase();

/** A pattern for the longest of `words`. */
export const anyOf = (words: Iterable<string>): string =>
  [...words]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))
    .join('|');

/** The match of a sticky pattern at `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Puts off building a table from `Intl` until it is needed. */
export function lazy<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}
