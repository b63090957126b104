// What became of each question from one version of an assistant to the next.
import { at, mean, sum } from '../../core/lists';
import { clusterOf, hasRepeats, triesIn } from '../../core/repeats';
import { fallsBeyondChance } from '../../stats/fall';
import type { Interval } from '../../stats/intervals';
import { pairedDifference } from '../../stats/paired';
import { chanceOfRise, rateOf } from '../../stats/rates';
import { atPassMarksOf } from '../alike';
import { pairsOf, type RowPair } from '../compare';
import type { Release } from '../regression';
import { checksOf, type Checks } from '../verdict';
import { editsBetween, type Edit } from './edits';
import { GRADES, outcomesOf, sharedChecks, type Outcome } from './outcomes';

/** In the order in which they are shown. */
export const MOVES = ['broken', 'unsteady', 'fixed', 'unchanged', 'unchecked'] as const;

/** A question in one run. */
export interface Tries {
  rows: number[];
  /** Of the tries that were checked, how many were good. */
  good: number;
  checked: number;
  /** The try that shows what happened, and what came of it. */
  shown: number;
  outcome: Outcome;
}

export interface Move {
  kind: (typeof MOVES)[number];
  before: Tries;
  after: Tries;
  edits: Edit[];
}

export interface Moves {
  /** The checks that both runs made alike. If none decides, there are no moves. */
  checks: Checks;
  /** The deciding checks that only one run made, or that they made differently. */
  leftOut: string[];
  /** The broken ones first. */
  moves: Move[];
  /** How many questions both runs have, and how many only one. */
  shared: number;
  dropped: number;
  added: number;
  isRepeated: boolean;
  /** Set where the balance is beyond chance, or half of the questions broke. */
  direction?: 'better' | 'worse';
  /** The 95% interval of the share of questions that was gained. */
  interval?: Interval;
}

/** One side of a test at 90%, since a handful of tries could never pass a stricter one. */
const CHANCE_FOR_TRIES = 0.05;

type Try = { row: number; outcome: Outcome };

const rankOf = ({ outcome: { grade } }: Try): number => (grade ? GRADES.indexOf(grade) : NaN);
const ranksOf = (tries: readonly Try[]): number[] => tries.map(rankOf).filter(Number.isFinite);
const isSteady = (ranks: readonly number[]): boolean => ranks.every((rank) => rank === ranks[0]);

/** From -1 to 1: how much likelier a later try is to be better than an earlier one than to be worse. */
const gainOf = (before: readonly number[], after: readonly number[]): number =>
  mean(before.flatMap((was) => after.map((is) => Math.sign(is - was))));

function kindOf(before: readonly number[], after: readonly number[]): Move['kind'] {
  if (!after.length) return 'unchecked';
  if (!before.length) return after.every((rank) => rank === 0) ? 'broken' : 'unchecked';
  const gain = gainOf(before, after);
  if (isSteady(before) && isSteady(after)) return gain ? (gain > 0 ? 'fixed' : 'broken') : 'unchanged';
  const [low, high] = gain > 0 ? [before, after] : [after, before];
  const reaching = (ranks: readonly number[], least: number) => rateOf(ranks.map((rank) => rank >= least));
  const isReal = [1, 2].some((least) => chanceOfRise(reaching(low, least), reaching(high, least)) < CHANCE_FOR_TRIES);
  return isReal ? (gain > 0 ? 'fixed' : 'broken') : 'unsteady';
}

function triesOf(tries: readonly Try[], showsBest: boolean): Tries {
  const checked = tries.filter(({ outcome }) => outcome.grade).sort((a, b) => rankOf(a) - rankOf(b));
  const { row, outcome } = checked.at(showsBest ? -1 : 0) ?? at(tries, 0);
  const good = checked.filter((one) => one.outcome.grade === 'good').length;
  return { rows: tries.map((one) => one.row), good, checked: checked.length, shown: row, outcome };
}

/** The rows of each question that both runs have. */
function sharedQuestions(old: Release, current: Release) {
  const [earlier, later] = [triesIn(old.previews), triesIn(current.previews)];
  const firstTries = (side: Release, questions: number[][]) => ({
    ...side,
    previews: questions.map((rows) => at(side.previews, at(rows, 0))),
  });
  const pairs: RowPair[] = pairsOf(firstTries(old, earlier), firstTries(current, later));
  return {
    questions: pairs.map(([base, other]) => [at(earlier, base), at(later, other)] as const),
    dropped: earlier.length - pairs.length,
    added: later.length - pairs.length,
  };
}

/** The old run's rows are flagged by the new one's pass marks. */
export function movesBetween(old: Release, current: Release): Moves {
  const checks = sharedChecks(old.run, current.run);
  const { questions, dropped, added } = sharedQuestions(old, current);
  const earlierRows = new Map(questions.flatMap(([base, rows]) => rows.map((row) => [row, at(base, 0)] as const)));
  const was = outcomesOf(atPassMarksOf(old, current.run), checks);
  const is = outcomesOf({ ...current, hasAnswerColumn: old.run.setup.hasAnswers }, checks, (row) => {
    const base = earlierRows.get(row) ?? -1;
    return was[base] && { answer: at(old.previews, base).answer, wasBad: was[base].grade === 'bad' };
  });
  const reached = (rows: readonly number[], outcomes: readonly (Outcome | undefined)[]): Try[] =>
    rows.flatMap((row) => (outcomes[row] ? { row, outcome: outcomes[row] } : []));

  const found = (checks.deciding.length ? questions : []).flatMap(([base, rows]) => {
    const [earlier, later] = [reached(base, was), reached(rows, is)];
    if (!earlier.length || !later.length) return [];
    const kind = kindOf(ranksOf(earlier), ranksOf(later));
    const gain = gainOf(ranksOf(earlier), ranksOf(later));
    const [before, after] = [triesOf(earlier, !(gain > 0)), triesOf(later, gain > 0)];
    const sample = at(current.previews, after.shown);
    const move = { kind, before, after, edits: editsBetween(at(old.previews, before.shown), sample) };
    return { move, gain: kind === 'broken' && Number.isNaN(gain) ? -1 : gain, cluster: clusterOf(sample) };
  });
  const compared = found.filter(({ move }) => move.kind !== 'unchecked');
  const [gains, clusters] = [compared.map(({ gain }) => gain), compared.map(({ cluster }) => cluster)];
  const falls = gains.map((gain) => -gain);
  const isWorse = fallsBeyondChance(falls, clusters) || (sum(falls) > 0 && mean(falls) >= 0.5);
  const deciding = new Set([old, current].flatMap(({ run }) => checksOf(run.setup).deciding));
  return {
    checks,
    leftOut: [...deciding].filter((id) => !checks.deciding.includes(id)),
    moves: found.map(({ move }) => move).sort((a, b) => MOVES.indexOf(a.kind) - MOVES.indexOf(b.kind)),
    shared: questions.length,
    dropped,
    added,
    isRepeated: hasRepeats(old.previews) || hasRepeats(current.previews),
    direction: isWorse ? 'worse' : fallsBeyondChance(gains, clusters) ? 'better' : undefined,
    interval: gains.length ? pairedDifference(gains, 1, clusters).interval : undefined,
  };
}

/** Whether the runs are of other questions for the most part, as two days' logs are. */
export const areUnpaired = ({ shared, dropped, added }: Moves): boolean => shared < Math.min(dropped, added) || !shared;
