import { PreTrainedTokenizer } from '@huggingface/transformers';
import type { Span } from '../../core/evidence';
import { at } from '../../core/lists';
import { remembered } from '../../core/memo';
import { HINTS, type HintedText } from '../../core/ports';
import { readJson, type ModelFiles } from '../files';

export interface Token extends Span {
  id: number;
}

export interface Tokenizer {
  /** The tokens of a text, none of them a control token. */
  encode: (text: string) => number[];
  /** The same with their places, for a tokenizer that reads each word alone. */
  placed(text: string): Token[];
  /** The control tokens that open and close a text. */
  open: number;
  close: number;
}

const CONTROL_TOKEN = /(\[(?=(?:CLS|SEP|PAD|UNK|MASK)\])|<(?=(?:\/?s|pad|unk|mask)>))/g;
const REMEMBERED_WORDS = 20_000;
/** How far on a piece is sought, past others that were normalised beyond finding. */
const MOST_SKIPPED = 8;

const defused = (text: string): string => text.normalize('NFKC').replace(CONTROL_TOKEN, '$1 ');

/** The tokenizer is called directly, since pipelines cut long text without a word. */
export async function loadTokenizer(id: string, files: ModelFiles): Promise<Tokenizer> {
  const json = (path: string): Promise<object> => readJson<object>(files, id, path);
  const tokenizer = new PreTrainedTokenizer(await json('tokenizer.json'), await json('tokenizer_config.json'));
  const encode = (text: string): number[] => tokenizer.encode(defused(text), { add_special_tokens: false });
  const inWord = remembered((word): Token[] => {
    const pieces = tokenizer.tokenize(defused(word));
    let read = 0;
    return encode(word).map((token, index) => {
      const written = (pieces[index] ?? '').replaceAll('▁', '');
      const start = word.indexOf(written, read);
      if (!written || start < 0 || start - read > MOST_SKIPPED) return { id: token, start: read, end: read + 1 };
      read = start + written.length;
      return { id: token, start, end: read };
    });
  }, REMEMBERED_WORDS);
  const empty = tokenizer.encode('');
  return {
    encode,
    placed: (text) =>
      [...text.matchAll(/\S+/g)].flatMap(({ 0: word, index }) =>
        inWord(word).map(({ id, start, end }) => ({ id, start: index + start, end: index + end })),
      ),
    open: at(empty, 0),
    close: at(empty, 1),
  };
}

export interface HintedToken extends Token {
  /** A position in `HINTS`. */
  hint: number;
}

/** A question's or a sentence's tokens, and the one that closes it. */
export function hintedTokens({ text, hints }: HintedText, tokenizer: Tokenizer): HintedToken[] {
  const tokens = tokenizer.placed(text).map((token) => {
    const { hint = 'none' } = hints.findLast(({ start, end }) => start < token.end && token.start < end) ?? {};
    return { ...token, hint: HINTS.indexOf(hint) };
  });
  return [...tokens, { id: tokenizer.close, start: text.length, end: text.length, hint: 0 }];
}

/** A window's tokens, each with its line. The control tokens at its ends stand in none, which is -1. */
export function windowTokens(lines: readonly string[], tokenizer: Tokenizer): { id: number; line: number }[] {
  return [
    { id: tokenizer.open, line: -1 },
    ...lines.flatMap((text, line) => tokenizer.placed(text).map(({ id }) => ({ id, line }))),
    { id: tokenizer.close, line: -1 },
  ];
}
