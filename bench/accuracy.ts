// Usage: npm run bench -- accuracy FOLDER_OF_LABELLED_SETS [CHECKER...] [--write]
// --write stores the figures that the app quotes, and by which these two checks count. For a judge, see judge-accuracy.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import fitted from '../src/checking/parameters.json';
import { supportProbability } from '../src/checking/support';
import { grouped, share } from '../src/core/lists';
import { round } from '../src/core/numbers';
import { CHECKER_NAMES } from '../src/core/ports';
import { answerMatch } from '../src/metrics/answers/answer-match';
import { auroc, balancedAccuracy, errorRates } from '../src/stats/agreement';
import { casePairs, labelled, more, sampled } from '../training/labelled';
import { quickPorts } from '../training/ports';
import {
  calibrationRows,
  crossValidated,
  fitClaims,
  fitMatch,
  groundedValue,
  matchRows,
  matchValue,
  withClaims,
  withMatch,
} from '../training/recipes';
import { inContexts, referenceRecall, valued } from './baselines';
import { labelledFolder, printHead, printRow, withInterval } from './harness';
import { printChecksHead, recordCheck } from './measured-checks';

const RATES = new URL('../src/checking/error-rates.json', import.meta.url);
/** The app quotes no rate that rests on fewer rows. */
const FEWEST_TO_QUOTE = 40;
const folder = labelledFolder();
const named = CHECKER_NAMES.filter((name) => process.argv.includes(name));

const inEnglish = ({ language = 'en' }) => language === 'en';
const assistants = ['production', 'assistant', 'support'].flatMap((set) => labelled(folder, `faithfulness-${set}`));

/** Rows that neither the network nor the logistic model on top of it has seen. */
const unseenRows = (name) =>
  name === 'multilingual'
    ? [
        ...[...assistants, ...casePairs('held')].filter((row) => !inEnglish(row)),
        ...['zh', 'es', 'fr'].flatMap((language) => sampled(labelled(folder, `faithfulness-${language}`), 80)),
      ]
    : [
        ...[...assistants, ...casePairs('held')].filter(inEnglish),
        ...sampled(more(folder, 'infotabs', 'dev'), 150),
        ...sampled(more(folder, 'conditionalqa', 'dev'), 100),
      ];

function printSets(title, rows, baseline) {
  printHead(title, 'Rows', 'AUROC', 'Balanced accuracy', 'Good flagged', 'Bad missed', 'AUROC with no model');
  for (const [set, some] of grouped(rows, (row) => row.set)) {
    const rates = Object.values(errorRates(some)).map((rate) => rate.toFixed(2));
    const figures = [withInterval(some, auroc), balancedAccuracy(some).toFixed(2), ...rates];
    printRow(set, some.length, ...figures, auroc(valued(some, baseline)).toFixed(2));
  }
}

function printKinds(rows) {
  printHead('Kind of answer', 'Label', 'Rows', 'Wrong verdicts');
  for (const some of grouped(rows, ({ kind, label }) => `${kind} ${label}`).values())
    printRow(some[0].kind, some[0].label, some.length, some.filter(({ value, good }) => value >= 0.5 !== good).length);
}

function printSentences(rows) {
  printHead('Sentences of', 'Unsupported', 'Share marked', 'Marked', 'Share unsupported');
  for (const [set, some] of grouped(rows, (row) => row.set)) {
    const claims = some.flatMap(({ parts, model, group }) =>
      parts.map((part) => ({ group, bad: !part.good, marked: supportProbability(part, model) < 0.5 })),
    );
    const figures = (given, wanted) => {
      const chosen = claims.filter((claim) => claim[given]);
      return [chosen.length, withInterval(chosen, (all) => share(all, (claim) => claim[wanted]))];
    };
    printRow(set, ...figures('bad', 'marked'), ...figures('marked', 'bad'));
  }
}

/** People wrote these answers from the passages, so a flag is nearly always a false alarm. */
async function printTurns(ports, model) {
  const turns = labelled(folder, 'conversation-turns').filter(({ answerability }) =>
    /^answerable/i.test(answerability),
  );
  const rows = valued(await withClaims(sampled(turns, 40), ports), (row) => groundedValue(row, model));
  printHead('Answerable conversation-turns', 'Share flagged');
  printRow(
    rows.length,
    withInterval(rows, (some) => share(some, ({ value }) => value < 0.5)),
  );
}

function ratesOf(rows) {
  if (rows.length < FEWEST_TO_QUOTE) return undefined;
  const { falseAlarms, misses } = errorRates(rows);
  return { falseAlarms: round(falseAlarms, 3), misses: round(misses, 3), rows: rows.length };
}

/** For each language that has a figure: the rates on model-labelled answers, and on those that people labelled. */
function ratesByLanguage(rows) {
  const byLanguage = [...grouped(rows, ({ language = 'en' }) => language)].map(([language, some]) => [
    language,
    {
      assistants: ratesOf(some.filter(({ set }) => /production|assistant|held/.test(set))),
      people: ratesOf(some.filter(({ set }) => /-(?:qa|summary|edits|json|wiki|ko|zh|es|fr)$/.test(set))),
    },
  ]);
  return Object.fromEntries(byLanguage.filter(([, { assistants, people }]) => assistants ?? people));
}

for (const name of named.length ? named : CHECKER_NAMES) {
  const [ports, model] = [await quickPorts(name), fitted[name].claims];
  const rows = [
    ...valued(await withClaims(unseenRows(name), ports), (row) => groundedValue(row, model)),
    ...crossValidated(
      await withClaims(calibrationRows(folder, name), ports),
      (some) => fitClaims(some, name),
      groundedValue,
    ),
  ];
  const inSets = (pattern) => rows.filter(({ set }) => pattern.test(set));
  printSets(`\`grounded\`, ${name}`, rows, inContexts);
  printKinds(inSets(/production/));
  if (name !== 'multilingual') {
    printSentences(inSets(/-qa|summary/));
    await printTurns(ports, model);
  }
  const matches = crossValidated(await withMatch(matchRows(folder), ports), fitMatch, matchValue).filter(({ set }) =>
    set.startsWith('correctness'),
  );
  printSets(`\`answer_match\`, ${name}`, matches, referenceRecall);

  const beside = (some, baselineOf) => some.map((row) => ({ ...row, baseline: baselineOf(row) }));
  printChecksHead();
  recordCheck(name, 'grounded', 'answers that people or a model labelled', beside(rows, inContexts));
  recordCheck(
    name,
    'answer_match',
    'answers that people labelled',
    beside(matches, referenceRecall),
    answerMatch.scale.threshold,
  );

  if (!process.argv.includes('--write')) continue;
  const rates = { grounded: ratesByLanguage(rows), answer_match: { en: { people: ratesOf(matches) } } };
  writeFileSync(RATES, `${JSON.stringify({ ...JSON.parse(readFileSync(RATES, 'utf8')), [name]: rates }, null, 2)}\n`);
}
