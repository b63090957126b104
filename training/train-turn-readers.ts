// Usage: tsx training/train-turn-readers.ts
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { at, mean, range, share } from '../src/core/lists';
import { grammarFeatures } from '../src/text/classifiers/turn-readers';
import { roleChances, WEIGHT_STEP } from '../src/text/classifiers/word-sorter';
import { fitWords } from './word-model';

const FOLDS = 5;
/** Neighbouring lines vary one sentence, so they stay in one fold. */
const NEIGHBOURS = 30;

/** Each line of a folder's files is a label and a sentence, parted by a bar. */
function trained(name: string): number[][] {
  const folder = new URL(`data/${name}/`, import.meta.url);
  const examples = readdirSync(folder)
    .sort()
    .flatMap((file) => [...readFileSync(new URL(file, folder), 'utf8').matchAll(/^(\w+) \| (.+)/gm)])
    .map(([, label, sentence = '']) => ({ features: grammarFeatures(sentence), kind: Number(label !== 'other') }));
  const accuracies = range(FOLDS).map((fold) => {
    const part = (isHeld: boolean) =>
      examples.filter((_, index) => (Math.floor(index / NEIGHBOURS) % FOLDS === fold) === isHeld);
    const weights = fitWords(part(false), 2);
    return share(part(true), ({ features, kind }) => at(roleChances(features, weights, WEIGHT_STEP), kind) > 0.5);
  });
  console.log(`${name}: ${examples.length} sentences, ${mean(accuracies).toFixed(3)} right in cross-validation`);
  return fitWords(examples, 2);
}

writeFileSync(
  new URL('../src/text/classifiers/turn-readers.json', import.meta.url),
  `${JSON.stringify({ actions: trained('actions'), ownCase: trained('own-case') })}\n`,
);
