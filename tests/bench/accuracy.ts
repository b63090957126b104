// Usage: npm run bench -- accuracy FOLDER_OF_LABELLED_SETS [--write]
// --write stores the error rates that the app and its reports quote. For a judge, see judge-accuracy.ts.
import { writeFileSync } from 'node:fs';
import fitted from '../../src/checking/parameters.json';
import { supportProbability } from '../../src/checking/quick-checker';
import { inTurn, share } from '../../src/core/lists';
import { round } from '../../src/core/numbers';
import { similarities } from '../../src/metrics/shared/similarity';
import { EMBEDDER, MULTILINGUAL_EMBEDDER } from '../../src/models/catalogue';
import { auroc, balancedAccuracy, calibrationError, errorRates, spearman } from '../../src/stats/agreement';
import { inContexts, referenceRecall, valued, wordShare } from './baselines';
import { benchModels, groupBy, labelledFolder, printHead, printRow, withInterval } from './harness';
import { contrast, englishRows, labelled } from './labelled';
import {
  crossValidated,
  fitEnglish,
  fitForeign,
  fitMatch,
  groundedValue,
  matchValue,
  withClaims,
  withMatch,
} from './recipes';

const folder = labelledFolder();
const models = await benchModels();
const sets = (...names) => names.flatMap((name) => labelled(folder, name));
const isPeoples = ({ set }) => !/^(?:contrast|overreach|astray)/.test(set);

function printSets(metric, rows, baseline) {
  printHead(metric, 'Rows', 'AUROC', 'Balanced accuracy', 'Calibration error', 'AUROC with no model');
  for (const [set, some] of groupBy(rows, (row) => row.set)) {
    const figures = [auroc, balancedAccuracy, calibrationError].map((statistic) => withInterval(some, statistic));
    printRow(set, some.length, ...figures, withInterval(valued(some, baseline), auroc));
  }
}

const folded = crossValidated(
  await withClaims(englishRows(folder), models),
  (rows) => ({ english: fitEnglish(rows), foreign: fitted.foreign }),
  groundedValue,
);
const english = folded.filter(isPeoples);
const foreign = [
  ...crossValidated(
    await withClaims(sets('faithfulness-ko'), models),
    (rows) => ({ ...fitted, foreign: fitForeign(rows) }),
    groundedValue,
  ),
  ...valued(await withClaims(sets('faithfulness-zh'), models), (row) => groundedValue(row, fitted)),
];
printSets('`grounded`', [...english, ...foreign], inContexts);

printHead('Sentences flagged', 'Supported', 'Share flagged', 'Unsupported', 'Share flagged');
for (const [set, rows] of groupBy(
  folded.filter(({ set }) => /qa|summary/.test(set)),
  (row) => row.set,
)) {
  const claims = rows.flatMap(({ parts, model, group }) =>
    parts.map((part) => ({ group, good: part.good, flagged: supportProbability(part, model) < 0.5 })),
  );
  const figures = (some) => [
    some.length,
    some.length ? withInterval(some, (all) => share(all, ({ flagged }) => flagged)) : '',
  ];
  printRow(set, ...[true, false].flatMap((label) => figures(claims.filter(({ good }) => good === label))));
}

const natural = english.filter(({ set, good }) => good && !set.endsWith('edits'));
printHead('Claims in a faithful answer', 'Rows', 'False alarms');
for (const [least, most] of [
  [1, 2],
  [3, 5],
  [6, 9],
  [10, Infinity],
]) {
  const some = natural.filter(({ parts }) => parts.length >= least && parts.length <= most);
  printRow(
    most < Infinity ? `${least} to ${most}` : `${least} or more`,
    some.length,
    withInterval(some, (rows) => errorRates(rows).falseAlarms),
  );
}

const accuracy = (rows) => share(rows, ({ value, good }) => value >= 0.5 === good);
for (const name of ['contrast', 'overreach']) {
  const held = valued(await withClaims(contrast('held', name), models), (row) => groundedValue(row, fitted)).map(
    (row, index) => ({ ...row, group: index >> 1 }),
  );
  printHead(`Held-out ${name} pairs`, 'Claims', 'Accuracy', 'AUROC with no model');
  for (const [kind, some] of [['all', held], ...groupBy(held, (row) => row.kind)]) {
    printRow(kind, some.length, withInterval(some, accuracy), auroc(valued(some, inContexts)).toFixed(2));
  }
  const { falseAlarms, misses } = errorRates(held);
  console.log(`\nTrue claims flagged: ${falseAlarms.toFixed(2)}. False claims missed: ${misses.toFixed(2)}.`);
}

const matches = crossValidated(
  await withMatch([...sets('correctness-short', 'correctness-long'), ...contrast('fit')], models),
  fitMatch,
  matchValue,
).filter(isPeoples);
printSets('`answer_match`', matches, referenceRecall);

printHead('`semantic_similarity`', 'Embedder', 'Spearman', 'With no model');
for (const [set, entry] of [
  ['similarity-en', EMBEDDER],
  ['similarity-zh', MULTILINGUAL_EMBEDDER],
  ['similarity-ko', MULTILINGUAL_EMBEDDER],
]) {
  const { embedder } = await benchModels(entry);
  const rows = await inTurn(sets(set), async (row) => ({
    ...row,
    value: (await similarities(embedder, row.answer, row.reference))[0],
  }));
  const correlation = (some) =>
    spearman(
      some.map(({ value }) => value),
      some.map(({ label }) => label),
    );
  const overlap = ({ answer, reference: [text] }) => wordShare(answer, text) + wordShare(text, answer);
  printRow(set, entry.id, withInterval(rows, correlation), withInterval(valued(rows, overlap), correlation));
}

if (process.argv.includes('--write')) {
  const rates = (rows) => ({
    ...Object.fromEntries(Object.entries(errorRates(rows)).map(([name, rate]) => [name, round(rate, 3)])),
    rows: rows.length,
  });
  const all = { grounded: rates(english), grounded_foreign: rates(foreign), answer_match: rates(matches) };
  writeFileSync(new URL('../../src/checking/error-rates.json', import.meta.url), `${JSON.stringify(all, null, 2)}\n`);
}
