// Usage: npm run bench -- passages FOLDER_OF_LABELLED_SETS HAYSTACK_RESULTS.csv [--write]
// --write fits quick mode's passage grades on all but pubmedqa-100, and stores the weights.
import { writeFileSync } from 'node:fs';
import { grouped, inTurn, share } from '../src/core/lists';
import { likeliestFirst, passageSignals } from '../src/metrics/shared/passage-signals';
import { windowsOf } from '../src/metrics/shared/passages';
import { quickGrade } from '../src/metrics/shared/quick-grade';
import { auroc, balancedAccuracy } from '../src/stats/agreement';
import { quickPorts } from '../training/ports';
import { valued, wordShare } from './baselines';
import { labelledFolder, printHead, printRow, withInterval } from './harness';
import { abstracts, fittingPassages } from './passage-sets';
import { crossValidated, fitPassages } from '../training/recipes';

const folder = labelledFolder();
const { embedder } = await quickPorts('fast');

const fitting = await inTurn(await fittingPassages(folder, process.argv[3]), async (row) => {
  const { passage, question } = row;
  const signals = (reference?) =>
    passageSignals(likeliestFirst(windowsOf(passage), question, reference)[0], question, reference, embedder);
  return { ...row, signals: { question: await signals(), reference: row.reference && (await signals(row.reference)) } };
});
const parameters = fitPassages(fitting);
const rows = [
  ...crossValidated(fitting, fitPassages, (_, model) => model),
  ...valued(await abstracts(folder, embedder), () => parameters),
].map(({ value, ...row }) => ({ ...row, model: value }));

for (const [title, aim, hasReference] of [
  ['For the question alone', 'question', false],
  ['For the question, with a reference as a hint', 'question', true],
  ['For the reference', 'reference', true],
]) {
  printHead(title, 'Passages', 'Useful', 'Graded useful', 'AUROC', 'Balanced accuracy', 'AUROC with no model');
  const given = rows.flatMap((row) =>
    !hasReference ? [{ ...row, reference: undefined }] : row.reference ? [row] : [],
  );
  const graded = await inTurn(given, async (row) => ({
    ...row,
    value: await quickGrade(windowsOf(row.passage), { ...row, aim }, embedder, row.model),
  }));
  for (const [set, some] of grouped(graded, (row) => row.set)) {
    const shares = [share(some, ({ good }) => good), share(some, ({ value }) => value >= 0.5)];
    const overlap = valued(some, ({ question, reference, passage }) => wordShare(reference ?? question, passage));
    const figures = shares[0]
      ? [withInterval(some, auroc), withInterval(some, balancedAccuracy), auroc(overlap).toFixed(2)]
      : [];
    printRow(set, some.length, ...shares.map((value) => value.toFixed(2)), ...figures);
  }
}

if (process.argv.includes('--write')) {
  const file = new URL('../src/metrics/shared/passage-parameters.json', import.meta.url);
  writeFileSync(file, `${JSON.stringify(parameters, null, 2)}\n`);
}
