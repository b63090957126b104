// Passages with their question, each labelled as useful or not.
import { readFileSync } from 'node:fs';
import { readInput } from '../src/cli/input/data-file';
import { grouped, argmax, inTurn } from '../src/core/lists';
import { similarities } from '../src/metrics/shared/similarity';
import { labelled } from '../training/labelled';

const dataFile = (name) => readFileSync(new URL(`data/${name}.txt`, import.meta.url), 'utf8');

function labelsOf(set) {
  const [, section] = dataFile('passage-labels').split(`## ${set}\n`);
  return section.split('##')[0].trim().split(/\s+/);
}

function passagesOf(set, rows, labels) {
  if (rows.some(({ contexts }, index) => contexts.length !== labels[index]?.length))
    throw new Error(`The labels do not fit ${set}.`);
  return rows.flatMap(({ question, reference, contexts }, index) =>
    contexts.map((passage, rank) => {
      return { set, group: question, question, reference: reference?.[0], passage, good: labels[index][rank] === '1' };
    }),
  );
}

const alike = (set, rows, labels) => passagesOf(set, rows, Array(rows.length).fill(labels));

/** Each question with another one's passage. */
const unrelated = (rows) => rows.map((row, index) => ({ ...row, contexts: [rows.at(index - 7).contexts[0]] }));

/** The sets that the grades are fitted on. */
export async function fittingPassages(folder, haystackFile) {
  const web = [...grouped(labelled(folder, 'faithfulness-qa'), ({ group }) => group).values()].map(([row]) => row);
  const short = dataFile('short-passages')
    .match(/^\w.*/gm)
    .map((line) => line.split(' | '))
    .map(([question, reference, ...contexts]) => ({ question, reference: [reference], contexts }));
  return [
    ...passagesOf('haystack-results', (await readInput([haystackFile], {})).samples, labelsOf('haystack-results')),
    ...passagesOf('faithfulness-qa', web, labelsOf('faithfulness-qa')),
    ...alike('short-passages', short, '10'),
    ...alike('unrelated', [...unrelated(web), ...unrelated(short)], '0'),
  ];
}

/** Each question with its own abstract, and with the nearest other one. */
export async function abstracts(folder, embedder) {
  const rows = labelled(folder, 'pubmedqa-100');
  const all = rows.map(({ reference_contexts: [text] }) => text);
  const paired = await inTurn(rows, async (row, index) => {
    const cosines = (await similarities(embedder, row.question, all)).with(index, -1);
    return { ...row, contexts: [all[index], all[argmax(cosines)]] };
  });
  return alike('pubmedqa-100', paired, '10');
}
