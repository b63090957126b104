import { CellFailure } from '../../core/errors';
import type { ComparisonEvidence } from '../../core/evidence';
import { at } from '../../core/lists';
import { defineMetric, UNIT_SCALE, type About, type Metric } from '../../core/metric';
import { plain } from '../../text/structure/plain';
import { words, type Word } from '../../text/wording/words';
import { fScore } from './f-score';

/** Signs that change what the word beside them means: a minus, a bound, a currency, or the end of C++ and O-. */
const SIGN_BEFORE = /(?:(?<=^|[\s(])[-−]|[<>≤≥]=? ?)?(?:\p{Sc} ?)?(?:(?<=^|[\s(\p{Sc}−-])\.)?$/u;
const SIGN_AFTER = /^(?:[+#]+(?!\w)|[-−](?=$|[,.;)]|\s+(?:and|or)\b)| ?%| ?\p{Sc}(?! ?\d))/u;

/** Words with their signs. Numbers are written one way, so that 4,500 is 4500 and 7.0 is 7. */
function tokensOf(written: string): string[] {
  const text = plain(written);
  return words(text).map(({ start, end, key, text: word }: Word) => {
    const isNumber = /^\d/.test(word);
    const before = isNumber ? (SIGN_BEFORE.exec(text.slice(Math.max(0, start - 6), start))?.[0] ?? '') : '';
    const after = SIGN_AFTER.exec(text.slice(end, end + 8))?.[0] ?? '';
    const value = before.endsWith('.') ? String(Number(`0.${word}`)) : isNumber && /^[\d.,]+$/.test(word) ? key : word;
    const signs = [...`${before}${after}`.replace(/[ .]/g, '').replaceAll('−', '-')].sort().join('');
    return value + signs;
  });
}

/** As in SQuAD's evaluation, articles do not count. */
const withoutArticles = (tokens: string[]): string[] => tokens.filter((token) => !/^(?:an?|the)$/.test(token));

function sharedCount(a: string[], b: string[]): number {
  const left = new Map<string, number>();
  for (const token of b) left.set(token, (left.get(token) ?? 0) + 1);
  return a.filter((token) => (left.get(token) ?? 0) > 0 && left.set(token, (left.get(token) ?? 0) - 1)).length;
}

/** So many columns, with a carry, fit in a small integer. */
const BLOCK = 30;
/** The time grows with the product of the two lengths. */
const MOST_WORD_PAIRS = 150_000 ** 2;

/** The bit-vector form of Crochemore et al. (2001), a block of the table's columns at a time, so that memory is linear. */
function longestCommonSubsequence(a: string[], b: string[]): number {
  if (a.length * b.length > MOST_WORD_PAIRS)
    throw new CellFailure('too_long', 'ROUGE-L compares at most 150,000 words with 150,000. Use token_f1.');
  const numbers = new Map(b.map((token, index) => [token, index]));
  const rows = Int32Array.from(a.flatMap((token) => numbers.get(token) ?? []));
  const [carries, places] = [new Uint8Array(rows.length), new Int32Array(b.length)];
  const full = (1 << BLOCK) - 1;
  let length = 0;
  for (let from = 0; from < b.length; from += BLOCK) {
    const block = b.slice(from, from + BLOCK).map((token) => numbers.get(token) as number);
    block.forEach((token, column) => (places[token] = at(places, token) | (1 << column)));
    // A cleared bit is a column at which the subsequence grows.
    let bits = full;
    for (let row = 0; row < rows.length; row++) {
      const matched = bits & (places[rows[row] as number] as number);
      const total = (bits + matched + (carries[row] as number)) | 0;
      carries[row] = total >>> BLOCK;
      bits = (total | (bits ^ matched)) & full;
    }
    for (let cleared = bits ^ full; cleared; cleared &= cleared - 1) length++;
    for (const token of block) places[token] = 0;
  }
  return length;
}

const f1 = (tp: number, a: string[], b: string[]): number => fScore({ tp, fp: a.length - tp, fn: b.length - tp });

function overlapMetric(id: string, about: About, compare: (answer: string, reference: string) => number): Metric {
  return defineMetric({
    id,
    version: 3,
    rescoresFrom: 1,
    group: 'answer',
    about,
    scale: UNIT_SCALE,
    needs: ['answer', 'reference'],
    uses: { quick: [], judge: [] },
    measure: ({ answer, reference }) =>
      Promise.resolve(
        reference.map((text): ComparisonEvidence => {
          const value = text.trim() === answer.trim() ? 1 : compare(answer, text);
          return { kind: 'comparison', label: 'Reference', text, value };
        }),
      ),
    score: (evidence) => ({ value: Math.max(...evidence.map(({ value }) => value)), evidence }),
  });
}

export const exactMatch = overlapMetric(
  'exact_match',
  {
    title: 'Exact match',
    asks: 'Is the answer the reference, word for word?',
    method:
      '1 if the words are the same, ignoring case, punctuation and articles; else 0. Numbers compare by value, and signs such as $, < and the end of C++ count. No model.',
    example: '“The Nile.” against “nile”: 1.',
    blindSpots: 'Any other wording scores 0, so it suits only short answers.',
    versusRagas: 'Ragas compares the raw strings.',
  },
  (answer, reference) => {
    const [a, b] = [answer, reference].map((text) => withoutArticles(tokensOf(text)).join(' '));
    return Number(a !== '' && a === b);
  },
);

export const tokenF1 = overlapMetric(
  'token_f1',
  {
    title: 'Word F1',
    asks: 'How many words do the answer and the reference share?',
    method: 'The harmonic mean of word precision and recall, ignoring order, case, punctuation and articles. No model.',
    example: '“ten working days” against “ten days”: precision 2/3, recall 1, F1 0.8.',
    blindSpots: 'Synonyms count as wrong, and a “not” costs one word.',
  },
  (answer, reference) => {
    const [a, b] = [withoutArticles(tokensOf(answer)), withoutArticles(tokensOf(reference))];
    return f1(sharedCount(a, b), a, b);
  },
);

export const rougeL = overlapMetric(
  'rouge_l',
  {
    title: 'ROUGE-L',
    asks: 'How much of the reference’s wording does the answer keep, in order?',
    method: 'The F1 of the longest common subsequence of words. No model.',
    example: '“the cat sat down” against “the cat lay down”: three of four words in order, 0.75.',
    blindSpots: 'It rewards wording, not meaning. It compares at most 150,000 words with 150,000.',
    versusRagas: 'Words are not stemmed, and Chinese and Korean are segmented.',
  },
  (answer, reference) => {
    const [a, b] = [tokensOf(answer), tokensOf(reference)];
    return f1(longestCommonSubsequence(a, b), a, b);
  },
);
