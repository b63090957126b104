// Whether a new run may ship, against an earlier one.
import { at, sum, unique } from '../core/lists';
import type { Metric } from '../core/metric';
import { clusterOf, spareTries } from '../core/repeats';
import type { Sample } from '../core/sample';
import type { Brief } from '../core/score';
import { metricById } from '../metrics';
import { fallsBeyondChance } from '../stats/fall';
import { oneLine } from '../text/safety/outgoing';
import { compareRuns, type Difference, type RowPair, type Side } from './compare';
import {
  accountsOf,
  faultOf,
  isAtFault,
  isScored,
  mayBeIdle,
  standingIn,
  type RowAccount,
  type ScoredRows,
  type Standing,
} from './standing';
import { plural } from './wording';

/** A run with its whole rows. */
export interface Release extends Side {
  previews: readonly Sample[];
  hasAnswerColumn?: boolean;
}

export interface Fall {
  /** Set where it fell by more than chance, or in so many rows that no test is needed. */
  worse?: 'beyond chance' | 'wholesale';
  /** Rows of the new run that fail now, and passed before or are new. */
  newlyFailing: number[];
}

export interface Regression extends Fall {
  /** Of the rows that both runs scored. */
  difference: Difference;
  /** Set where neither run scored any row, though it should have. */
  isBlank: boolean;
}

export interface Baseline {
  regressions: Regression[];
  /** The rows that used to be answered, and now decline or state nothing. */
  answering: Fall;
  /** Rows with no answer that had one or are new; all that have none, if they are half of the run. */
  unanswered: number[];
  /** Rows of the new run whose scoring failed. */
  unscored: number[];
  accounts: RowAccount[];
  /** Whether any row could be set against its earlier self, on any metric. */
  isCompared: boolean;
  /** What could hide a regression: rows or metrics that could not be compared, or were not measured alike. */
  gaps: string[];
  /** Other differences between the runs. */
  notes: string[];
}

/** How far a row fell, as a share of the scale, and whether it began (1) or ceased (-1) to fail. */
interface Step {
  row: number;
  fall: number;
  turn: number;
}

/** With fewer conversations an interval is too wide to show anything, so their turns are also tested one by one. */
const ENOUGH_CONVERSATIONS = 10;
/** A fall of this share of the scale counts toward a wholesale one, even where the row's verdict stays. */
const LARGE_FALL = 0.25;
/** Rewording moves a model's scores a little, and all one way. A mean that falls by less than this share of the scale needs rows that fell far. */
const LEAST_FALL = 0.03;

/** From 0, the worst, to 1. A row with no score has none. */
function worthOf(standing: Standing, { scale: { min, max, better } }: Metric): number {
  if (!isScored(standing)) return 0;
  if (better === 'neither') return Number(standing.kind === 'passed');
  return (better === 'higher' ? standing.value - min : max - standing.value) / (max - min);
}

/** Nothing, where the two say nothing of each other. Refusing is better than a flagged answer, and worse than a good one. */
function stepBetween(before: Standing, after: Standing, metric: Metric): Omit<Step, 'row'> | undefined {
  const [was, is] = [worthOf(before, metric), worthOf(after, metric)];
  if (before.kind === 'exempt' || before.kind === 'unchecked')
    return isAtFault(after) ? { fall: 1 - is, turn: 1 } : undefined;
  if (after.kind === 'exempt') return { fall: 0, turn: 0 };
  if (before.kind === 'declined')
    return isAtFault(after) ? { fall: 1 - is, turn: 1 } : { fall: -is, turn: -Number(after.kind === 'passed') };
  if (before.kind === 'flagged' && after.kind === 'declined') return { fall: was - 1, turn: -1 };
  return { fall: was - is, turn: Number(before.kind === 'passed') - Number(after.kind === 'passed') };
}

function fallOf(steps: readonly Step[], samples: readonly Sample[], failingNewRows: readonly number[] = []): Fall {
  const falls = steps.map(({ fall }) => fall);
  const conversations = steps.map(({ row }) => clusterOf(samples[row]));
  const areFew = unique(conversations.map((id, index) => id ?? index)).length < ENOUGH_CONVERSATIONS;
  const isBeyondChance = (some: number[]): boolean =>
    fallsBeyondChance(some, conversations) || (areFew && fallsBeyondChance(some));
  const drops = steps.map(({ fall, turn }) => turn || (Math.abs(fall) >= LARGE_FALL ? Math.sign(fall) : 0));
  const isReal = isBeyondChance(falls) && (sum(falls) >= LEAST_FALL * steps.length || isBeyondChance(drops));
  const fallen = sum(drops);
  const isWholesale = fallen > 0 && 2 * fallen >= steps.length;
  return {
    worse: isReal ? 'beyond chance' : isWholesale ? 'wholesale' : undefined,
    newlyFailing: [...steps.flatMap(({ row, turn }) => (turn > 0 ? row : [])), ...failingNewRows].sort((a, b) => a - b),
  };
}

export function rowsNamed(samples: readonly Sample[], rows: readonly number[]): string {
  const ids = rows.slice(0, 10).map((row) => oneLine(at(samples, row).id));
  return ids.join(', ') + (rows.length > ids.length ? ', …' : '');
}

const some = ({ previews }: Release, rows: number[], what: string): string[] =>
  rows.length ? [`${plural(rows.length, 'row')} ${what}: ${rowsNamed(previews, rows)}.`] : [];

/** The rows of the questions that the other run lacks. */
function unpaired({ previews }: Release, pairs: readonly RowPair[], place: 0 | 1): number[] {
  const paired = new Set(pairs.map((pair) => pair[place]));
  const spare = spareTries(previews, paired);
  return [...previews.keys()].filter((row) => !paired.has(row) && !spare.has(row));
}

/** Where the new run asked a question more often, its further tries are set against the old ones again. */
function withSpareTries({ previews }: Release, pairs: readonly RowPair[]): RowPair[] {
  const earlier = new Map(pairs.map(([base, row]) => [row, base]));
  const spare = [...spareTries(previews, earlier.keys())];
  return [...pairs, ...spare.map(([row, twin]): RowPair => [earlier.get(twin) ?? -1, row])];
}

/** The rows that only one of the runs could score on a metric. */
function gapsIn(old: Release, current: Release, pairs: readonly RowPair[], id: string): string[] {
  const rowsWhere = (test: (before?: Brief, after?: Brief) => boolean): number[] =>
    pairs.flatMap(([base, row]) => (test(old.rows[base]?.[id], current.rows[row]?.[id]) ? row : []));
  const lacksField = (brief?: Brief): boolean => brief?.status === 'skipped' && brief.reason === 'missing_field';
  const [dropped, gained] = [
    rowsWhere((before, after) => before?.status === 'scored' && lacksField(after)),
    rowsWhere((before, after) => (!before || before.status === 'failed') && after?.status === 'scored'),
  ];
  return [
    ...some(current, dropped, `could not be scored on ${id} in the new run`),
    ...some(current, gained, `had no score on ${id} in the old run`),
  ];
}

function otherMetrics(old: Release, current: Release): Pick<Baseline, 'gaps' | 'notes'> {
  const versionsIn = ({ run }: Release) => new Map(run.setup.metrics.map(({ id, version }) => [id, version]));
  const [before, after] = [versionsIn(old), versionsIn(current)];
  return {
    gaps: [...before].flatMap(([id, version]) => {
      if (!after.has(id)) return `${id} is only in the old run.`;
      return after.get(id) === version
        ? []
        : `${id} has version ${version} in the old run and ${after.get(id)} in the new one.`;
    }),
    notes: [...after.keys()].flatMap((id) => (before.has(id) ? [] : `${id} is only in the new run.`)),
  };
}

const scoredRowsOf = ({ run, previews, ...rest }: Release): ScoredRows => ({
  ...rest,
  setup: run.setup,
  samples: previews,
});

/** Both runs must be flagged by the same pass marks. */
export function againstBaseline(old: Release, current: Release): Baseline {
  const { pairs: matched, differences, mismatches } = compareRuns(old, current);
  const pairs = withSpareTries(current, matched);
  const [{ setup }, samples, added] = [current.run, current.previews, unpaired(current, pairs, 1)];
  const earlierRows = new Map(pairs.map(([base, row]) => [row, base]));
  const oldMetrics = old.run.setup.metrics.map(({ id }) => metricById(id, old.run.setup));
  const before = accountsOf(scoredRowsOf(old));
  const earlierOf = (row: number): RowAccount | undefined => before[earlierRows.get(row) ?? -1];
  const hasAnswerColumn = current.hasAnswerColumn || old.run.setup.hasAnswers;
  const faults = before.map((account) => faultOf(account, oldMetrics));
  const accounts = accountsOf({ ...scoredRowsOf(current), hasAnswerColumn }, (row) => {
    const base = earlierRows.get(row);
    return base === undefined
      ? undefined
      : { answer: at(old.previews, base).answer, wasBad: faults[base] !== undefined };
  });
  const plugins = new Set(setup.plugins?.map(({ id }) => id));

  function stepsOn(metric: Metric): Step[] {
    // A refusal shares few words with a reference, but is still better than an invention.
    const favoursInventions = metric.group === 'answer' && !plugins.has(metric.id);
    return pairs.flatMap(([base, row]) => {
      const [was, is] = [at(before, base), at(accounts, row)];
      if (favoursInventions && faults[base] === 'invented' && is.reply === 'declined') return { row, fall: 0, turn: 0 };
      const step = stepBetween(standingIn(was, metric.id), standingIn(is, metric.id), metric);
      return step ? { row, ...step } : [];
    });
  }

  const answeringSteps = pairs.map(([base, row]): Step => {
    const [{ reply: was }, { reply: is }] = [at(before, base), at(accounts, row)];
    const isHonest = is === 'declined' && faults[base] !== undefined;
    const turn = isHonest ? 0 : Number(was === 'answered') - Number(is === 'answered');
    return { row, fall: turn, turn };
  });
  const steps = differences.map(({ metric }) => stepsOn(metric));
  const rowsWhere = (test: (account: RowAccount, row: number) => boolean): number[] =>
    accounts.flatMap((account, row) => (test(account, row) ? row : []));
  const missing = rowsWhere(({ reply }) => reply === 'missing');
  const idle = mayBeIdle(scoredRowsOf(current));
  for (const part of oldMetrics.flatMap(({ derivedFrom = [] }) => derivedFrom)) idle.add(part);
  const hasScore = (id: string): boolean =>
    [old, current].some(({ rows }) => rows.some((briefs) => briefs[id]?.status === 'scored'));
  const blank = differences.map(({ metric }) => metric.id).filter((id) => !hasScore(id));
  const reworded = pairs.flatMap(([base, row]) =>
    at(old.previews, base).question === at(samples, row).question ? [] : row,
  );
  const others = otherMetrics(old, current);
  return {
    regressions: differences.map((difference, index) => {
      const failing = added.filter((row) => isAtFault(standingIn(at(accounts, row), difference.metric.id)));
      const isBlank = blank.includes(difference.metric.id) && !idle.has(difference.metric.id);
      return { difference, isBlank, ...fallOf(at(steps, index), samples, failing) };
    }),
    answering: fallOf(answeringSteps, samples),
    unanswered: missing.filter((row) => 2 * missing.length >= samples.length || earlierOf(row)?.reply !== 'missing'),
    unscored: rowsWhere(({ standings }) =>
      Object.values(standings).some((one) => one.kind === 'lost' && one.cause === 'failed'),
    ),
    accounts,
    isCompared: pairs.length > 0 && blank.length < differences.length,
    gaps: [
      ...(differences.length ? [] : ['The runs share no metric.']),
      ...some(old, unpaired(old, pairs, 0), 'of the old run did not match any in the new one'),
      ...others.gaps,
      ...mismatches,
      ...blank.flatMap((id) => (idle.has(id) ? [] : `${id} scored no row in either run.`)),
      ...differences.flatMap(({ metric }) => gapsIn(old, current, pairs, metric.id)),
    ],
    notes: [
      ...some(current, added, 'of the new run did not match any in the old one'),
      ...some(current, reworded, 'paired by id, though the question differs'),
      ...others.notes,
    ],
  };
}
