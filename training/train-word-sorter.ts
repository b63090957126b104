// Usage: tsx training/train-word-sorter.ts EXAMPLES.jsonl
import { readFileSync, writeFileSync } from 'node:fs';
import { at, range } from '../src/core/lists';
import { ROLES, type Role } from '../src/core/ports';
import { randomFrom } from '../src/evaluation/order';
import { BUCKETS, featuresOf, roleChances, WEIGHT_STEP } from '../src/text/word-sorter';
import type { Example } from './example';

const PASSES = 25;
const LEARNING_RATE = 2;

const examples = readFileSync(at(process.argv, 2), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Example)
  .filter(({ origin }) => origin === 'roles')
  .map(({ premise, hypothesis, label }) => ({
    features: featuresOf(hypothesis, premise.replace(/^\w+: /, '')),
    role: ROLES.indexOf(label as Role),
  }));

const random = randomFrom(1);
const weights = ROLES.slice(1).map(() => new Float64Array(BUCKETS));
const steps = PASSES * examples.length;
for (const step of range(steps)) {
  const { features, role } = at(examples, Math.floor(random() * examples.length));
  const chances = roleChances(features, weights);
  const rate = (LEARNING_RATE * (1 - step / steps)) / Math.sqrt(features.length);
  for (const [index, row] of weights.entries()) {
    const error = Number(role === index + 1) - at(chances, index + 1);
    for (const bucket of features) row[bucket] = at(row, bucket) + rate * error;
  }
}
writeFileSync(
  new URL('../src/text/word-sorter.json', import.meta.url),
  `${JSON.stringify(weights.map((row) => Array.from(row, (weight) => Math.round(weight / WEIGHT_STEP))))}\n`,
);
