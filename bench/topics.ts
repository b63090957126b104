// Usage: npm run bench -- topics FOLDER_OF_LABELLED_SETS. The cosine that makes a topic was chosen on the demo.
import { readFileSync } from 'node:fs';
import { grouped, sum } from '../src/core/lists';
import { topicsOf } from '../src/evaluation/topics';
import { labelled } from '../training/labelled';
import { quickPorts } from '../training/ports';
import { labelledFolder, printHead, printRow } from './harness';

const pairsIn = (keys) =>
  sum([...grouped(keys, (key) => key).values()].map(({ length }) => (length * (length - 1)) / 2));

/** The adjusted Rand index: 1 for equal groupings, 0 for chance. */
function agreement(these, those) {
  const [first, second, both] = [these, those, these.map((key, index) => `${key} ${those[index]}`)].map(pairsIn);
  const chance = (first * second) / pairsIn(these.map(() => 0));
  return ((both - chance) / ((first + second) / 2 - chance)).toFixed(2);
}

const { embedder } = await quickPorts('standard');
async function groupsOf(rows) {
  const topics = await topicsOf(
    rows.map(({ question }) => ({ question, extra: {} })),
    embedder,
    () => true,
  );
  return rows.map((_, row) => topics.findIndex((topic) => topic.rows.some((member) => member.row === row)));
}

const demo = readFileSync(new URL('../scripts/demo/answers.txt', import.meta.url), 'utf8');
const SETS = {
  'The demo, by topic': [...demo.matchAll(/(?<=\n\n)([^#‖]+) ‖ ([^‖]+) ‖/g)].map(([, category, question]) => ({
    category,
    question,
  })),
  'faithfulness-assistant in English, by business': labelled(labelledFolder(), 'faithfulness-assistant')
    .filter(({ language }) => language === 'en')
    .map(({ id, question }) => ({ category: id.split('-')[0], question })),
};

printHead(
  'Questions',
  'Rows',
  'Categories',
  'Topics',
  'Rows in their topic’s main category',
  'Against the categories',
  'Against a run without a tenth',
);
for (const [name, rows] of Object.entries(SETS)) {
  const [found, categories] = [await groupsOf(rows), rows.map(({ category }) => category)];
  const isKept = (_, row) => row % 10 > 0;
  const main = [...grouped(categories, (_, row) => found[row]).values()].map((some) =>
    Math.max(...[...grouped(some, (one) => one).values()].map(({ length }) => length)),
  );
  const sizes = [rows.length, new Set(categories).size, new Set(found).size];
  printRow(
    name,
    ...sizes,
    (sum(main) / rows.length).toFixed(2),
    agreement(found, categories),
    agreement(found.filter(isKept), await groupsOf(rows.filter(isKept))),
  );
}
