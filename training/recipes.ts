// What the small logistic models on top of the networks learn from, and how. Fitting and cross-validation share these.
import { answerSupported } from '../src/checking/all-supported';
import type { Logistic, Signals } from '../src/checking/logistic';
import { readAnswer } from '../src/checking/quick-checker';
import type { Reading } from '../src/checking/readings';
import { SourceIndex } from '../src/checking/source-index';
import { statements } from '../src/checking/statements';
import { supportProbability } from '../src/checking/support';
import { overlaps } from '../src/core/evidence';
import { at, inTurn, unique } from '../src/core/lists';
import type { CheckerName, Claim, Ports } from '../src/core/ports';
import { matchProbability, matchSignals } from '../src/metrics/answers/match-signals';
import { casePairs, contrast, heldOut, labelled, sampled, spansOf, type LabelledRow } from './labelled';
import { balanced, fitLogistic, type Signs } from './logistic-fit';

const signed = (helps: string, harms: string, either = ''): Signs =>
  Object.fromEntries(
    [helps, harms, either].flatMap((names, index) =>
      (names.match(/\w+/g) ?? []).map((name) => [name, at([1, -1, 0], index)]),
    ),
  );

/** A language that the calibration has enough rows in gets its own threshold. */
const CLAIMS = signed(
  'odds',
  'missingFigure otherUnit sourceLength',
  'unmentioned in_es in_fr in_de in_zh in_ja in_ko',
);
const MATCH = signed(
  `recall precision holdsReference withinReference sharesWord letterRecall letterPrecision cosine referenceOdds
   referenceEntailed answerOdds answerEntailed`,
  'lacksNumber otherNumber referenceContradicted answerContradicted',
  'answerLength referenceLength',
);

const CALIBRATION_ROWS = { qa: 160, summary: 60, edits: 150, json: 30, wiki: 50 };

/** The rows that a checker's probabilities are fitted on. Its network was trained on none of them. */
export function calibrationRows(folder: string, name: CheckerName): LabelledRow[] {
  const checks = casePairs('check');
  if (name === 'multilingual')
    return [
      ...checks.filter(({ language }) => language !== 'en'),
      ...sampled(labelled(folder, 'faithfulness-ko'), 150),
    ];
  const sets = Object.entries(CALIBRATION_ROWS).flatMap(([set, size]) =>
    sampled(heldOut(folder, `faithfulness-${set}`), size),
  );
  return [...checks.filter(({ language }) => language === 'en'), ...sets];
}

export interface ReadRow extends LabelledRow {
  good: boolean;
  declined: boolean;
  parts: (Reading & { claim: Claim; good?: boolean })[];
}

/** Whether one claim of a row is supported, where the row's labels tell. */
function claimLabel(row: LabelledRow, claim: Claim): boolean | undefined {
  if (row.label === 1) return true;
  if (row.unsupported_spans) return !spansOf(row, row.unsupported_spans).some((span) => overlaps(span, claim));
  return row.original_answer?.includes(row.answer.slice(claim.start, claim.end)) || undefined;
}

export const withClaims = (rows: LabelledRow[], { entailer }: Ports): Promise<ReadRow[]> =>
  inTurn(rows, async (row) => {
    const index = new SourceIndex(row.contexts, row.question);
    const { claims, declined, readings } = await readAnswer(row.answer, index, row.question, entailer);
    const parts = claims.map((claim, position) => ({ ...at(readings, position), claim, good: claimLabel(row, claim) }));
    return { ...row, good: row.label === 1, declined, parts };
  });

/** Answers as assistants write them count for as much as the other sets together. */
const SET_SHARES = { check: 4, 'check-other': 3, 'faithfulness-wiki': 0.5 };

/** Most answers in a log are good, so a false alarm counts for more than a miss. A weaker checker would then pass most. */
const GOOD_WEIGHT: Record<CheckerName, number> = { standard: 1.5, fast: 1.1, multilingual: 1.1 };

export const fitClaims = (rows: ReadRow[], name: CheckerName): Logistic =>
  fitLogistic(
    balanced(
      rows.filter(({ parts }) => parts.length),
      SET_SHARES,
      GOOD_WEIGHT[name],
    ),
    CLAIMS,
    0.01,
  );

/** An answer that makes no claim holds no unsupported one. */
export const groundedValue = ({ parts }: ReadRow, model: Logistic): number =>
  answerSupported(parts.map((part) => supportProbability(part, model)));

export interface MatchRow extends LabelledRow {
  good: boolean;
  declined: boolean;
  parts: { signals: Signals }[];
}

export const matchRows = (folder: string): LabelledRow[] => [
  ...sampled(labelled(folder, 'correctness-short'), 300),
  ...sampled(labelled(folder, 'correctness-long'), 60),
  ...sampled(contrast('held'), 80),
];

export const withMatch = (rows: LabelledRow[], ports: Ports): Promise<MatchRow[]> =>
  inTurn(rows, async (row) => {
    const { signals } = await matchSignals(row.question ?? '', row.answer, row.reference ?? row.contexts, ports);
    const { declined } = await statements(row.answer, row.question, ports.sorter);
    return { ...row, good: row.label === 1, declined, parts: [{ signals }] };
  });

/** More still, since a right answer can be worded quite unlike its reference. */
const MATCH_GOOD_WEIGHT = 3;

export const fitMatch = (rows: MatchRow[]): Logistic =>
  fitLogistic(balanced(rows, { 'contrast-held': 0.3, 'correctness-long': 0.6 }, MATCH_GOOD_WEIGHT), MATCH, 0.003);

export const matchValue = ({ declined, parts }: MatchRow, model: Logistic): number =>
  declined ? 0 : matchProbability(at(parts, 0).signals, model);

const FOLDS = 5;

/** Each row with its model and the value that this gives. The model saw nothing of its group. */
export function crossValidated<Row extends { group: string }, Model>(
  rows: Row[],
  fit: (rows: Row[]) => Model,
  valueOf: (row: Row, model: Model) => number,
): (Row & { model: Model; value: number })[] {
  const fold = new Map(unique(rows.map(({ group }) => group)).map((group, index) => [group, index % FOLDS]));
  const models = Array.from({ length: FOLDS }, (_, held) => fit(rows.filter(({ group }) => fold.get(group) !== held)));
  return rows.map((row) => {
    const model = at(models, fold.get(row.group) ?? 0);
    return { ...row, model, value: valueOf(row, model) };
  });
}
