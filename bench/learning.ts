// Usage: npm run bench -- learning FOLDER_OF_LABELLED_SETS [SET...]
// No checker was trained on these rows. Each draw fits on some sources' rows, and is measured on the others'.
import { learn } from '../src/analysis/learning';
import { predict } from '../src/checking/logistic';
import { scoreDataset } from '../src/cli/run/score-dataset';
import { setupOf } from '../src/cli/run/settings';
import { grouped, mean, range, share } from '../src/core/lists';
import { rowOrder } from '../src/evaluation/order';
import { lessonsOf } from '../src/export/profile';
import { describeDataset } from '../src/import/dataset';
import { balancedAccuracy } from '../src/stats/agreement';
import { heldOut } from '../training/labelled';
import { labelledFolder, printHead, printRow } from './harness';

const [SIZES, DRAWS, FEWEST_TO_MEASURE] = [[20, 50, 100, 300], 20, 80];
const asLabelled = ({ label }) => label === 1;
/** A set, its checker, and what counts as good. The lenient team minds only contradictions. */
const SETS = {
  ko: ['faithfulness-ko', 'multilingual', asLabelled],
  'ko, lenient': ['faithfulness-ko', 'multilingual', ({ relation }) => relation !== 'contradiction'],
  zh: ['faithfulness-zh', 'multilingual', asLabelled],
  'zh, lenient': ['faithfulness-zh', 'multilingual', ({ relation }) => relation !== 'contradiction'],
  es: ['faithfulness-es', 'multilingual', asLabelled],
};

async function lessonsFor(set, checker, isGood) {
  const samples = heldOut(labelledFolder(), set);
  const [settings, rows] = [{ metrics: ['grounded'], checker }, []];
  const dataset = await describeDataset(new Blob(), set, { samples, mapping: {} });
  const onRow = (row, cells) => rows.push({ sample: samples[row], cells });
  const { run } = await scoreDataset({ dataset, samples }, setupOf(settings), settings, { onRow, onWarning() {} });
  const labels = samples.map((sample, row) => ({ row, good: isGood(sample) }));
  return lessonsOf({ run, rows }, 'grounded', labels);
}

const errorOf = (lessons, head) =>
  1 -
  balancedAccuracy(
    lessons.map(({ signals, pass, good }) => ({ good, value: head ? predict(head, signals) : Number(pass) })),
  );
const percent = (value) => `${(100 * value).toFixed(1)}%`;

function drawn(lessons, size, seed) {
  const groups = [...grouped(lessons, ({ group }) => group).values()];
  const taught = rowOrder(groups.length, seed)
    .flatMap((index) => groups[index])
    .slice(0, size);
  const seen = new Set(taught.map(({ group }) => group));
  return { taught, unseen: lessons.filter(({ group }) => !seen.has(group)) };
}

printHead('Set', 'Rows', 'As shipped', ...SIZES.map((size) => `${size} labels`), 'Changed by 100 shuffled labels');
for (const name of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(SETS)) {
  const lessons = await lessonsFor(...SETS[name]);
  const shipped = errorOf(lessons);
  const cells = SIZES.map((size) => {
    if (lessons.length - size < FEWEST_TO_MEASURE) return '';
    const draws = range(DRAWS)
      .map((seed) => drawn(lessons, size, seed + 1))
      .map(({ taught, unseen }) => {
        const { head } = learn(taught, 'equal');
        return { head, change: errorOf(unseen, head) - errorOf(unseen) };
      });
    return `${percent(shipped + mean(draws.map(({ change }) => change)))} (${draws.filter(({ head }) => head).length})`;
  });
  const fooled = share(range(DRAWS), (seed) => {
    const [{ taught }, order] = [drawn(lessons, 100, seed + 1), rowOrder(100, seed + 99)];
    return (
      learn(
        taught.map((lesson, row) => ({ ...lesson, good: taught[order[row]].good })),
        'equal',
      ).head !== undefined
    );
  });
  printRow(name, lessons.length, percent(shipped), ...cells, `${fooled * DRAWS} of ${DRAWS}`);
  if (name !== 'ko') continue;
  const [many, began] = [
    range(1000).map((row) => ({ ...lessons[row % lessons.length], group: String(row) })),
    performance.now(),
  ];
  learn(many, 'equal');
  console.error(`Fitting 1,000 labels took ${Math.round(performance.now() - began)} ms.`);
}
