// Usage: tsx training/train-word-sorter.ts FOLDER_OF_LABELLED_SETS
import { writeFileSync } from 'node:fs';
import { at } from '../src/core/lists';
import { ROLES } from '../src/core/ports';
import { featuresOf } from '../src/text/classifiers/word-sorter';
import { families } from './lessons/families';
import { fitWords } from './word-model';

const SORTED = ['roles', 'foreign-roles', 'production', 'cases', 'foreign-cases', 'claims', 'faithfulness-qa'];
/** Outside the lists of roles, claims outnumber the other sentences ten to one, so one in so many is kept. */
const CLAIM_STRIDE = 6;

const examples = Object.entries(families(at(process.argv, 2)))
  .filter(([family]) => SORTED.includes(family))
  .flatMap(([family, lessons]) =>
    lessons()
      .flatMap(({ replies }) => replies)
      .flatMap(({ question, sentences }) => sentences.map((sentence) => ({ ...sentence, question })))
      .flatMap(({ text, role, question }, index) =>
        role && (role !== 'claim' || family.endsWith('roles') || index % CLAIM_STRIDE === 0)
          ? [{ features: featuresOf(text, question), kind: ROLES.indexOf(role) }]
          : [],
      ),
  );

writeFileSync(
  new URL('../src/text/classifiers/word-sorter.json', import.meta.url),
  `${JSON.stringify(fitWords(examples, ROLES.length))}\n`,
);
