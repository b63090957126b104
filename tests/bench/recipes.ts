// What each fitted model learns from, and how. Fitting and cross-validation share these.
import { allSupported } from '../../src/checking/all-supported';
import { predict } from '../../src/checking/logistic';
import { supportProbability } from '../../src/checking/quick-checker';
import { readClaims } from '../../src/checking/readings';
import { inTurn } from '../../src/core/lists';
import { matchSignals } from '../../src/metrics/answers/match-signals';
import { statements } from '../../src/text/statements';
import { balanced, train } from './train';

const signed = (helps, harms, either = '') =>
  Object.fromEntries(
    [helps, harms, either].flatMap((names, index) =>
      (names.match(/\w+/g) ?? []).map((name) => [name, [1, -1, 0][index]]),
    ),
  );

const ENGLISH = signed(
  'sentenceCover premiseCover neighbourCover letterCover overNeutral overContradicted surelyEntailed',
  `newWords newShare newRun newNumber newName strayWords strayNumber strayName changedUnit movedNumber swappedRoles addedNegation
   droppedNegation neutral contradicted surelyContradicted closelyContradicted strayedUnentailed`,
  'questionShare length premiseLength sourceLength company',
);
const FOREIGN = signed(
  'premiseCover letterCover overNeutral overContradicted',
  'newShare newNumber addedNegation droppedNegation contradicted',
);
const MATCH = signed(
  `recall precision holdsReference withinReference sharesWord letterRecall letterPrecision cosine referenceOverNeutral
   referenceOverContradicted referenceEntailed answerOverNeutral answerOverContradicted answerEntailed`,
  'lacksNumber otherNumber referenceContradicted referenceCloselyContradicted answerContradicted answerCloselyContradicted',
  'answerLength referenceLength',
);

const PASSAGE = {
  question: signed('cosine questionCover', '', 'questionLength'),
  reference: signed('cosine questionCover referenceCover', '', 'referenceLength'),
};

/** Whether one claim of a row is supported, where the row's labels tell. */
function claimLabel(row, claim) {
  if (row.label === 1) return true;
  const offset = (codePoints) => [...row.answer].slice(0, codePoints).join('').length;
  if (row.unsupported_spans)
    return !row.unsupported_spans.some(([start, end]) => offset(start) < claim.end && offset(end) > claim.start);
  return row.original_answer?.includes(row.answer.slice(claim.start, claim.end)) ?? false;
}

export const withClaims = (rows, { entailer }) =>
  inTurn(rows, async (row) => {
    const { claims } = statements(row.answer, row.question);
    const readings = await readClaims(claims, row.contexts, row.question, entailer);
    return {
      ...row,
      good: row.label === 1,
      parts: readings.map((reading, i) => ({ ...reading, good: claimLabel(row, claims[i]) })),
    };
  });

export const withMatch = (rows, models) =>
  inTurn(rows, async (row) => {
    const { signals } = await matchSignals(row.question ?? '', row.answer, row.reference ?? row.contexts, models);
    return { ...row, good: row.label === 1, parts: [{ signals }] };
  });

const uncertain = (rows) =>
  rows
    .map((row) => ({ ...row, parts: row.parts.filter(({ certain }) => !certain) }))
    .filter(({ parts }) => parts.length);

export const fitEnglish = (rows) =>
  train(
    balanced(uncertain(rows), { 'contrast-fit': 0.5, 'overreach-fit': 0.2, 'astray-qa': 0.2, 'astray-summary': 0.2 }),
    ENGLISH,
    {
      penalty: 0.01,
      partWeight: 0.3,
    },
  );
export const fitForeign = (rows) => train(balanced(uncertain(rows)), FOREIGN, { penalty: 0.02 });
export const fitMatch = (rows) =>
  train(balanced(rows, { 'contrast-fit': 0.3, 'correctness-long': 0.6 }), MATCH, { penalty: 0.003 });

/** Not balanced, so that the share of passages graded useful follows the true share. */
export const fitPassages = (rows) =>
  Object.fromEntries(
    Object.entries(PASSAGE).map(([aim, signs]) => {
      const known = rows.filter(({ signals }) => signals[aim]);
      const data = known.map(({ good, signals }) => ({ good, weight: 1, parts: [{ signals: signals[aim] }] }));
      return [aim, train(data, signs, { penalty: 0.0003 })];
    }),
  );

/** An answer that makes no claim holds no unsupported one. */
export const groundedValue = ({ parts }, parameters) =>
  allSupported(parts.map((part) => supportProbability(part, parameters)));

export const matchValue = (row, model) =>
  statements(row.answer, row.question).declined ? 0 : predict(model, row.parts[0].signals);

const FOLDS = 5;

/** Each row with its model and the value that this gives. The model saw nothing of its group. */
export function crossValidated(rows, fit, valueOf) {
  const groups = [...new Set(rows.map(({ group }) => group))];
  const fold = new Map(groups.map((group, index) => [group, index % FOLDS]));
  const models = Array.from({ length: FOLDS }, (_, held) => fit(rows.filter(({ group }) => fold.get(group) !== held)));
  return rows.map((row) => {
    const model = models[fold.get(row.group)];
    return { ...row, model, value: valueOf(row, model) };
  });
}
