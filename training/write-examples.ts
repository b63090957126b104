// Usage: tsx training/write-examples.ts FOLDER_OF_LABELLED_SETS OUTPUT.jsonl
import { writeFileSync } from 'node:fs';
import { randomFrom } from '../src/evaluation/order';
import { caseExamples, pairExamples, roleExamples, trainingClaimExamples } from './invented-examples';
import { publicExamples } from './public-examples';

const [folder, output] = process.argv.slice(2);
if (!folder || !output) throw new Error('Give the folder of the labelled sets, and the file to write.');
const random = randomFrom(1);
const chance = (probability: number): boolean => random() < probability;

const examples = [
  ...publicExamples(folder, chance),
  ...trainingClaimExamples(folder, chance),
  ...pairExamples(),
  ...roleExamples(),
  ...caseExamples('cases', chance),
  ...caseExamples('gaps', chance),
  ...caseExamples('short', chance),
];
const lines = new Set(examples.map((example) => JSON.stringify(example)));
writeFileSync(output, `${[...lines].join('\n')}\n`);
console.log(`${lines.size} examples`);
