// Usage: npm run bench -- accuracy FOLDER_OF_LABELLED_SETS --mode judge [--rows N] [--sets A,B] [--judge NAME|DIR] [--judge-url URL]
// It takes the judge flags of `chambers eval`. The prompts were chosen on other rows.
import { parseArgs } from 'node:util';
import { commaList, FLAGS } from '../src/cli/commands/flags';
import { serverSettings } from '../src/cli/models/choose-judge';
import { evaluate } from '../src/cli/library';
import { share } from '../src/core/lists';
import { auroc, balancedAccuracy, pearson } from '../src/stats/agreement';
import { heldOut, sampled } from '../training/labelled';
import { quickPorts } from '../training/ports';
import { calibrationRows, crossValidated, fitClaims, groundedValue, withClaims } from '../training/recipes';
import { inContexts, referenceRecall, valued } from './baselines';
import { labelledFolder, printHead, printRow, withInterval } from './harness';

const { values: flags } = parseArgs({
  options: { ...FLAGS.eval, rows: { type: 'string' }, sets: { type: 'string', multiple: true } },
  allowPositionals: true,
});
const judge = { judge: flags.judge, server: serverSettings(flags) };
const WAYS = {
  judge: { ...judge, mode: 'judge', method: { judgeFormat: flags['judge-format'], allowFailedJudge: true } },
  quick: { checker: 'standard' },
  second: { ...judge, checker: 'standard', method: { secondOpinion: true, allowFailedJudge: true } },
};

const correlation = (rows) =>
  pearson(
    rows.map(({ value }) => value),
    rows.map(({ label }) => label),
  );
const agreement = (rows) => share(rows, ({ value, label }) => (label === 'A' ? value > 0.5 : value < 0.5));
const BINARY = { AUROC: auroc, 'balanced accuracy': balancedAccuracy };
const SETS = {
  ...Object.fromEntries([
    ...['assistant', 'qa', 'summary', 'edits', 'ko', 'zh'].map((name) => [
      `faithfulness-${name}`,
      ['grounded', BINARY, inContexts],
    ]),
    ...['short', 'long'].map((name) => [`correctness-${name}`, ['answer_match', BINARY, referenceRecall]]),
  ]),
  rubric: ['rubric', { Pearson: correlation }, ({ answer }) => answer.length],
  pairwise: [
    'pairwise',
    { 'accuracy, a tie being wrong': agreement, ties: (rows) => share(rows, ({ value }) => value === 0.5) },
    ({ answer, answer_b }) => Number(answer.length > answer_b.length),
  ],
};

const warnings = new Set();

/** The rows that got a score, each with its value. */
async function scoredBy(way, metric, rows) {
  const inputs = rows.map(({ question, contexts, answer, answer_b, reference, rubric }) => ({
    question,
    contexts,
    answer,
    answer_b,
    reference,
    rubric,
  }));
  const result = await evaluate(inputs, { ...WAYS[way], metrics: [metric] });
  for (const warning of result.warnings) warnings.add(warning);
  const scored = rows
    .map((row, index) => ({ ...row, value: result.rows[index].scores[metric].value }))
    .filter(({ value }) => value !== undefined);
  return Object.assign(scored, { failed: result.summary[metric].failed });
}

/** Quick mode's last step was fitted on faithfulness-qa, so there it is cross-validated, and cannot lead to a second opinion. */
async function rivalsOn(set, rows) {
  if (set === 'faithfulness-assistant')
    return [await scoredBy('quick', 'grounded', rows), await scoredBy('second', 'grounded', rows)];
  if (set !== 'faithfulness-qa') return [];
  const read = await withClaims(calibrationRows(labelledFolder(), 'standard'), await quickPorts('standard'));
  return [
    crossValidated(read, fitClaims, groundedValue).filter(
      (one) => one.set === set && rows.some(({ id }) => id === one.id),
    ),
  ];
}

printHead('Set', 'Rows', 'Failed', 'Statistic', 'The judge', 'Quick mode', 'Second opinion', 'No model');
for (const set of flags.sets ? commaList(flags.sets) : Object.keys(SETS)) {
  const [metric, statistics, baseline] = SETS[set];
  const rows = sampled(heldOut(labelledFolder(), set), Number(flags.rows ?? Infinity)).map((row) => ({
    ...row,
    good: row.label === 1,
  }));
  const judged = await scoredBy('judge', metric, rows);
  const [quick, second] = await rivalsOn(set, rows);
  for (const [name, statistic] of Object.entries(statistics)) {
    const figures = [judged, quick, second, valued(rows, baseline)].map((some) =>
      some ? withInterval(some, statistic) : '',
    );
    printRow(set, rows.length, judged.failed, name, ...figures);
  }
}
console.log(['', ...warnings].join('\n'));
