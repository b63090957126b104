import { at, range } from '../src/core/lists';
import { randomFrom } from '../src/evaluation/order';
import { BUCKETS, roleChances, WEIGHT_STEP } from '../src/text/classifiers/word-sorter';

const PASSES = 25;
const LEARNING_RATE = 2;

/** Logistic regression over hashed words and letters: whole-numbered weights for each kind but the first. */
export function fitWords(examples: readonly { features: number[]; kind: number }[], kinds: number): number[][] {
  const random = randomFrom(1);
  const weights = range(kinds - 1).map(() => new Float64Array(BUCKETS));
  const steps = PASSES * examples.length;
  for (const step of range(steps)) {
    const { features, kind } = at(examples, Math.floor(random() * examples.length));
    const chances = roleChances(features, weights);
    const rate = (LEARNING_RATE * (1 - step / steps)) / Math.sqrt(features.length);
    for (const [index, row] of weights.entries()) {
      const error = Number(kind === index + 1) - at(chances, index + 1);
      for (const bucket of features) row[bucket] = at(row, bucket) + rate * error;
    }
  }
  return weights.map((row) => Array.from(row, (weight) => Math.round(weight / WEIGHT_STEP)));
}
