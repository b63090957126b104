// Tells a sentence's role by its words and letters alone. It ships with the app, for runs that load no checker.
import { at, range, share, unique } from '../../core/lists';
import { softmax } from '../../core/numbers';
import type { Role, Sorter } from '../../core/ports';
import { roleOf } from './roles';
import trained from './word-sorter.json';
import { isAmong, keysOf, meaningfulWords, words } from '../wording/words';

export const BUCKETS = 2 ** 14;
/** Weights are stored as whole numbers of this size. */
export const WEIGHT_STEP = 0.125;

/** FNV-1a. */
export function bucketOf(feature: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < feature.length; index++) hash = Math.imul(hash ^ feature.charCodeAt(index), 0x01000193);
  return (hash >>> 0) % BUCKETS;
}

const folded = (sentence: string): string =>
  sentence.slice(0, 300).toLowerCase().replaceAll('’', "'").replace(/\d+/g, '0');

export const tokensOf = (sentence: string): string[] => [
  '^',
  ...(folded(sentence).match(/\p{sc=Han}|[\p{L}\p{M}']+|\S/gu) ?? []),
  '$',
];

export function featuresOf(sentence: string, question = ''): number[] {
  const [text, tokens] = [folded(sentence), tokensOf(sentence)];
  const asked = keysOf(words(question));
  const repeated = share(meaningfulWords(sentence), (word) => isAmong(word, asked));
  const features = [
    ...tokens,
    ...tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`),
    ...range(Math.max(0, text.length - 3)).map((index) => `~${text.slice(index, index + 4)}`),
    `length ${Math.floor(Math.log2(tokens.length))}`,
    `repeats ${Math.round(3 * repeated)}`,
  ];
  return unique(features.map(bucketOf));
}

/** The probability of each of `ROLES`. `weights` has a list for each role but the first, whose logit is 0. */
export function roleChances(features: readonly number[], weights: readonly ArrayLike<number>[], step = 1): number[] {
  const logits = weights.map((row) => features.reduce((total, bucket) => total + at(row, bucket), 0));
  return softmax([0, ...logits.map((logit) => (logit * step) / Math.sqrt(features.length))]);
}

export const roleByWords = (sentence: string, question?: string): Role =>
  roleOf(roleChances(featuresOf(sentence, question), trained, WEIGHT_STEP));

export const wordSorter: Sorter = {
  sort: (sentences, question) => Promise.resolve(sentences.map((sentence) => roleByWords(sentence, question))),
};
