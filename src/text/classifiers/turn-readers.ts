// Two trained decisions about the sentences of a conversation, made by their words and letters.
import { at, unique } from '../../core/lists';
import trained from './turn-readers.json';
import { bucketOf, featuresOf, roleChances, tokensOf, WEIGHT_STEP } from './word-sorter';

const ASKS = /[?？؟]\W*$/;

/** Tense and person decide here, so runs of short words and endings count too: "I've *ed your" stands for any verb. */
export function grammarFeatures(sentence: string): number[] {
  const shapes = tokensOf(sentence).map((token) => (token.length > 4 ? `*${token.slice(-2)}` : token));
  const runs = [1, 2, 3].flatMap((size) =>
    shapes.slice(size - 1).map((_, index) => `shape ${shapes.slice(index, index + size).join(' ')}`),
  );
  return unique([...featuresOf(sentence), ...runs.map(bucketOf)]);
}

const chanceBy = (weights: number[][], sentence: string): number =>
  at(roleChances(grammarFeatures(sentence), weights, WEIGHT_STEP), 1);

/** Whether an assistant says that it has done something, where it could have offered, explained or looked something up. */
export const claimsAction = (sentence: string, least: number): boolean =>
  !ASKS.test(sentence) && chanceBy(trained.actions, sentence) > least;

/** Whether users tell of their own case, where they could have asked, or guessed at a fact. */
export const tellsOwnCase = (sentence: string): boolean =>
  !ASKS.test(sentence) && chanceBy(trained.ownCase, sentence) > 0.5;
