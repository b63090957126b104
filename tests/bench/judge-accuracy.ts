// Usage: npm run bench -- accuracy FOLDER_OF_LABELLED_SETS --mode judge [--rows N] [--judge NAME|DIR] [--judge-url URL]
// It takes the judge flags of `chambers eval`. Nothing is fitted, so every row counts.
import { parseArgs } from 'node:util';
import { FLAGS } from '../../src/cli/flags';
import { serverSettings } from '../../src/cli/judges';
import { evaluate } from '../../src/cli/library';
import { share } from '../../src/core/lists';
import { rowOrder } from '../../src/evaluation/order';
import { auroc, balancedAccuracy, pearson } from '../../src/stats/agreement';
import { inContexts, referenceRecall, valued } from './baselines';
import { labelledFolder, printHead, printRow, withInterval } from './harness';
import { contrast, labelled } from '../../training/labelled';

const { values: flags } = parseArgs({ options: { ...FLAGS.eval, rows: { type: 'string' } }, allowPositionals: true });
const settings = {
  mode: 'judge',
  judge: flags.judge,
  server: serverSettings(flags),
  method: { judgeFormat: flags['judge-format'] },
};

const correlation = (rows) =>
  pearson(
    rows.map(({ value }) => value),
    rows.map(({ label }) => label),
  );
const agreement = (rows) =>
  share(rows, ({ value, label }) => value > 0.5 && label === 'A') +
  share(rows, ({ value, label }) => value < 0.5 && label === 'B');
const BINARY = { AUROC: auroc, 'balanced accuracy': balancedAccuracy };
const SETS = [
  ...['qa', 'summary', 'edits', 'ko', 'zh'].map((name) => [`faithfulness-${name}`, 'grounded', BINARY, inContexts]),
  ['contrast', 'grounded', BINARY, inContexts],
  ...['short', 'long'].map((name) => [`correctness-${name}`, 'answer_match', BINARY, referenceRecall]),
  ['rubric', 'rubric', { Pearson: correlation }, ({ answer }) => answer.length],
  [
    'pairwise',
    'pairwise',
    { 'accuracy, a tie being wrong': agreement },
    ({ answer, answer_b }) => Number(answer.length > answer_b.length),
  ],
];

const warnings = new Set();
printHead('Set', 'Scored', 'Statistic', 'The judge', 'No model');
for (const [set, metric, statistics, baseline] of SETS) {
  const all = set === 'contrast' ? contrast('held') : labelled(labelledFolder(), set);
  const rows = rowOrder(all.length, 1)
    .slice(0, Number(flags.rows ?? all.length))
    .map((row) => all[row]);
  const result = await evaluate(rows, { ...settings, metrics: [metric] });
  const scored = valued(rows, (row) => result.rows[rows.indexOf(row)].scores[metric].value).flatMap((row) =>
    row.value === undefined ? [] : [{ ...row, good: row.label === 1 }],
  );
  for (const [name, statistic] of Object.entries(statistics)) {
    printRow(
      set,
      `${scored.length} of ${rows.length}`,
      name,
      withInterval(scored, statistic),
      withInterval(valued(scored, baseline), statistic),
    );
  }
  for (const warning of result.warnings) warnings.add(warning);
}
console.log(['', ...warnings].join('\n'));
