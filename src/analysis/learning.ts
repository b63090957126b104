// Fits a head to a team's labels, and keeps it only where cross-validation shows a gain beyond chance.
import { predict, type Logistic, type Signals } from '../checking/logistic';
import { at, grouped, mean, range, unique } from '../core/lists';
import { round } from '../core/numbers';
import type { Cost } from '../core/profile';
import { auroc } from '../stats/agreement';
import { weightOf } from '../stats/clusters';
import { meanInterval, type Interval } from '../stats/intervals';
import { fitToward } from '../stats/ridge';
import { count, percent, plural, span } from './wording';

export interface Lesson {
  signals: Signals;
  /** The shipped verdict, and the team's. */
  pass: boolean;
  good: boolean;
  /** Rows of one question or source stay in one fold. */
  group: string;
}

export interface Rate {
  rate: number;
  interval?: Interval;
}

export interface Errors {
  falseAlarms: Rate;
  misses: Rate;
}

export interface Learned {
  head?: Logistic;
  labels: number;
  /** Absent without both good and bad rows. */
  before?: Errors;
  /** The fitted head's errors on rows that it was not fitted on, whether or not it is kept. */
  after?: Errors;
  /** What was decided, and why. */
  verdict: string;
}

const [FEWEST_LABELS, FEWEST_OF_A_KIND, FOLDS] = [20, 5, 5];
/** How many times more the costlier error counts. */
const COSTLIER_ERROR_WEIGHT = 3;
/** As precisions of a normal prior. The bias moves freely, the score's weight less, and the other signals least. */
const PULL = { bias: 0.1, score: 1, other: 3 };
/** One-sided: 95% that the head gains, and 99% that the labels have anything to do with the scores. */
const NORMAL_QUANTILES = { gain: 1.645, signal: 2.326 };

/** Gives what an error on a row costs. Good and bad rows weigh the same in all, unless one error is costlier. */
function costing(lessons: readonly Lesson[], cost: Cost): (lesson: Lesson) => number {
  const goodShare = mean(lessons.map(({ good }) => Number(good)));
  const ofMiss = cost === 'equal' ? 0.5 : (cost === 'misses' ? COSTLIER_ERROR_WEIGHT : 1) / (COSTLIER_ERROR_WEIGHT + 1);
  return ({ good }) => (good ? (1 - ofMiss) / goodShare : ofMiss / (1 - goodShare));
}

function fitHead(lessons: readonly Lesson[], cost: Cost): Logistic {
  const names = unique(lessons.flatMap(({ signals }) => Object.keys(signals)));
  // Signals are centred, so that their pull does not hold the bias back.
  const centres = names.map((name) => (name === 'score' ? 0 : mean(lessons.map(({ signals }) => signals[name] ?? 0))));
  const costOf = costing(lessons, cost);
  const [bias = 0, ...weights] = fitToward(
    lessons.map((lesson) => ({
      inputs: [1, ...names.map((name, axis) => (lesson.signals[name] ?? 0) - at(centres, axis))],
      good: lesson.good,
      weight: costOf(lesson),
    })),
    [0, ...names.map((name) => Number(name === 'score'))],
    [PULL.bias, ...names.map((name) => (name === 'score' ? PULL.score : PULL.other))],
  );
  return {
    bias: round(
      weights.reduce((rest, weight, axis) => rest - weight * at(centres, axis), bias),
      4,
    ),
    weights: Object.fromEntries(names.map((name, axis) => [name, round(at(weights, axis), 4)])),
  };
}

/** Each row's score by a head that saw nothing of its group. Groups are dealt out by their verdicts, so the folds are alike. */
function crossValidated(lessons: readonly Lesson[], cost: Cost): number[] {
  const groups = [...grouped(lessons, ({ group }) => group)].map(([name, rows]) => ({
    name,
    good: mean(rows.map(({ good }) => Number(good))),
  }));
  const foldOf = new Map(
    groups
      .sort((a, b) => a.good - b.good || (a.name < b.name ? -1 : 1))
      .map(({ name }, place) => [name, place % FOLDS]),
  );
  const heads = range(FOLDS).map((fold) =>
    fitHead(
      lessons.filter(({ group }) => foldOf.get(group) !== fold),
      cost,
    ),
  );
  return lessons.map(({ signals, group }) => predict(at(heads, foldOf.get(group) ?? 0), signals));
}

function errorsOf(lessons: readonly Lesson[], passes: readonly boolean[]): Errors {
  const among = (good: boolean): Rate => {
    const rows = lessons.flatMap((lesson, row) =>
      lesson.good === good ? [{ ...lesson, isWrong: Number(passes[row] !== good) }] : [],
    );
    const wrong = rows.map(({ isWrong }) => isWrong);
    return {
      rate: mean(wrong),
      interval: meanInterval(
        wrong,
        0,
        1,
        rows.map(({ group }) => group),
      ),
    };
  };
  return { falseAlarms: among(true), misses: among(false) };
}

function shortage(lessons: readonly Lesson[]): string | undefined {
  const lacking = (good: boolean): number =>
    Math.max(0, FEWEST_OF_A_KIND - lessons.filter((lesson) => lesson.good === good).length);
  const groups = FOLDS - new Set(lessons.map(({ group }) => group)).size;
  const more = Math.max(FEWEST_LABELS - lessons.length, lacking(true) + lacking(false), groups);
  const kinds = [
    lacking(false) && `${lacking(false)} of bad answers`,
    lacking(true) && `${lacking(true)} of good answers`,
    groups > 0 && `${groups} of other questions and sources`,
  ].filter(Boolean);
  return more > 0
    ? `There are too few labels to tell. It takes at least ${plural(more, 'more label')}${kinds.length ? `. Among them: ${kinds.join(', ')}` : ''}.`
    : undefined;
}

export function learn(lessons: readonly Lesson[], cost: Cost): Learned {
  const labels = lessons.length;
  const good = lessons.filter((lesson) => lesson.good).length;
  const before =
    good && good < labels
      ? errorsOf(
          lessons,
          lessons.map(({ pass }) => pass),
        )
      : undefined;
  const kept = (reason: string, after?: Errors): Learned => ({
    labels,
    before,
    after,
    verdict: `The shipped behaviour stays. ${reason}`,
  });
  const tooFew = shortage(lessons);
  if (tooFew) return kept(tooFew);

  const rankingBy = (values: readonly number[]): number =>
    auroc(lessons.map((lesson, row) => ({ value: at(values, row), good: lesson.good })));
  const rankingDoubt = Math.sqrt((labels + 1) / (12 * good * (labels - good)));
  if (lessons.every((lesson) => lesson.pass === lesson.good))
    return kept('The checker agrees with every label, so no more of their kind are needed.');
  if (rankingBy(lessons.map(({ signals }) => signals.score ?? 0)) < 0.5 - NORMAL_QUANTILES.signal * rankingDoubt)
    return kept(
      'The labels run against the scores. See whether they are the wrong way round: 1 and yes must mean a good answer.',
    );

  const values = crossValidated(lessons, cost);
  const [passes, costOf] = [values.map((value) => value >= 0.5), costing(lessons, cost)];
  const after = errorsOf(lessons, passes);
  const gains = lessons.map(
    (lesson, row) => costOf(lesson) * (Number(lesson.pass !== lesson.good) - Number(passes[row] !== lesson.good)),
  );
  const gain = mean(gains);
  const doubt = Math.sqrt(
    mean(gains.map((one) => (one - gain) ** 2)) /
      (weightOf(
        gains,
        lessons.map(({ group }) => group),
      ).size -
        1),
  );
  const ranking = rankingBy(values);
  if (gain <= 0 || ranking <= 0.5)
    return kept(
      `These labels show no sign of a gain. To look for a small one, try again with about ${count(labels)} more labels.`,
      after,
    );
  // Ambiguity shrinks with the root of the count.
  const shortfall = Math.max(
    (NORMAL_QUANTILES.gain * doubt) / gain,
    (NORMAL_QUANTILES.signal * rankingDoubt) / (ranking - 0.5),
  );
  if (shortfall > 1) {
    const more = 10 * Math.ceil((labels * (shortfall ** 2 - 1)) / 10);
    return kept(`The gain could be chance. If it is real, about ${count(more)} more labels would tell.`, after);
  }
  return {
    head: fitHead(lessons, cost),
    labels,
    before,
    after,
    verdict: 'The fitted head errs less than the shipped checker on your labels, by more than chance.',
  };
}

export const rateWords = ({ rate, interval }: Rate): string => `${percent(rate)} (${span(interval, percent)})`;
