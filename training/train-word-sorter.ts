// Usage: tsx training/train-word-sorter.ts EXAMPLES.jsonl
import { readFileSync, writeFileSync } from 'node:fs';
import { at } from '../src/core/lists';
import { ROLES, type Role } from '../src/core/ports';
import { featuresOf } from '../src/text/classifiers/word-sorter';
import type { Example } from './example';
import { fitWords } from './word-model';

const examples = readFileSync(at(process.argv, 2), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Example)
  .filter(({ origin }) => origin === 'roles')
  .map(({ premise, hypothesis, label }) => ({
    features: featuresOf(hypothesis, premise.replace(/^\w+: /, '')),
    kind: ROLES.indexOf(label as Role),
  }));

writeFileSync(
  new URL('../src/text/classifiers/word-sorter.json', import.meta.url),
  `${JSON.stringify(fitWords(examples, ROLES.length))}\n`,
);
