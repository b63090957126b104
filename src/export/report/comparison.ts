// Everything that is said of two runs outside the app, as plain text: in a report, a pull request's summary or a log.
import { causeNameOf } from '../../analysis/causes';
import { compareRuns } from '../../analysis/compare';
import {
  compareRates,
  decisionOnRates,
  rateWords,
  riseWords,
  shareName,
  type Unpaired,
} from '../../analysis/production/unpaired';
import type { Release } from '../../analysis/regression';
import { runFacts } from '../../analysis/run-facts';
import {
  checkBehind,
  decisionOn,
  editSentence,
  failsAnew,
  movesOf,
  outcomeWords,
  type Decision,
} from '../../analysis/versions/decision';
import { editsBetween } from '../../analysis/versions/edits';
import { areUnpaired, movesBetween, type Move, type Moves } from '../../analysis/versions/moves';
import { count, figure, plural, shortened, signed, span } from '../../analysis/wording';
import { at } from '../../core/lists';
import { briefsOf } from '../../core/score';
import { metricOf } from '../../evaluation/plan';
import { outgoing, withEachText, type Discretion } from '../../text/safety/outgoing';
import { blottedResults } from '../masking';
import { namelessMetrics } from '../own-names';
import { evidenceIn, type RowEvidence } from '../row-evidence';
import type { ResultRow, Results } from '../tables';

export function releaseOf({ dataset, run, rows }: Results): Release {
  const { id, answer } = dataset.mapping ?? {};
  const columns = { hasIdColumn: Boolean(id?.length), hasAnswerColumn: Boolean(answer?.length) };
  return {
    run,
    ...columns,
    previews: rows.map(({ sample }) => sample),
    rows: rows.map(({ cells }) => briefsOf(cells)),
  };
}

/** Two runs are compared question by question, or by their rates. */
export type Comparison = { moves: Moves; rates?: undefined } | { rates: Unpaired; moves?: undefined };

export interface Compared {
  old: Results;
  current: Results;
  found: Comparison;
  /** Set where a gate failed. */
  isBlocked?: boolean;
}

/** By question, unless the runs are of different ones for the most part. */
export function comparisonOf(old: Release, current: Release): Comparison {
  const moves = movesBetween(old, current);
  return areUnpaired(moves) ? { rates: compareRates(old, current) } : { moves };
}

export interface Pair {
  heading: string;
  edits: string[];
  sides: { title: string; isGood: boolean; evidence?: RowEvidence }[];
}

export interface Section {
  title: string;
  pairs: Pair[];
  lines: string[];
}

export interface ComparisonContent {
  title: string;
  subtitle: string;
  decision: Decision;
  /** The broken questions first. */
  sections: Section[];
  /** With its header. */
  table: string[][];
  facts: [name: string, value: string][];
}

type Showing = Discretion & { withText: boolean };
type Namer = (id: string) => string;

/** How many questions of each kind are shown with both answers. */
const IN_FULL = { broken: 50, unsteady: 10, fixed: 10 };
const NAMED = 30;

function shownRow(results: Results, row: number, discretion: Discretion): ResultRow {
  return at(blottedResults({ ...results, rows: [at(results.rows, row)] }, discretion).rows, 0);
}

function pairOf(move: Move, moves: Moves, { old, current }: Compared, showing: Showing): Pair {
  const { withText } = showing;
  const [before, after] = [shownRow(old, move.before.shown, showing), shownRow(current, move.after.shown, showing)];
  const { id } = shownRow(current, at(move.after.rows, 0), showing).sample;
  const side = (when: 'Before' | 'After', row: ResultRow, tries: Move['after']) => ({
    title: `${when}: ${outcomeWords(tries)}`,
    isGood: tries.outcome.grade === 'good',
    evidence: withText ? evidenceIn(row, checkBehind(move, moves), causeNameOf(tries.outcome)) : undefined,
  });
  return {
    heading: withText
      ? `Row ${id}. ${shortened(after.sample.question ?? '', 200)}`.trim()
      : `Row ${move.after.shown + 1}`,
    // They quote parts of the rows, so they are found again in the masked ones.
    edits: (withText ? editsBetween(before.sample, after.sample) : move.edits).map((edit) =>
      editSentence(edit, withText),
    ),
    sides: [side('Before', before, move.before), side('After', after, move.after)],
  };
}

function movesSections(moves: Moves, compared: Compared, showing: Showing, inFull: typeof IN_FULL): Section[] {
  const kinds = [
    ['Broken', movesOf(moves, 'broken'), inFull.broken],
    ['Failing on a new check', moves.moves.filter(failsAnew), inFull.unsteady],
    ['Unsteady', movesOf(moves, 'unsteady'), inFull.unsteady],
    ['Fixed', movesOf(moves, 'fixed'), inFull.fixed],
  ] as const;
  return kinds.flatMap(([title, some, most]) => {
    const pairs = some.slice(0, most + NAMED).map((move) => pairOf(move, moves, compared, showing));
    const lines = pairs
      .slice(most)
      .map(({ heading, sides }) => `${heading} (${sides.map((one) => one.title).join('. ')})`);
    if (some.length > pairs.length) lines.push(`And ${count(some.length - pairs.length)} more.`);
    return some.length ? { title: `${title}: ${count(some.length)}`, pairs: pairs.slice(0, most), lines } : [];
  });
}

function ratesSections({ behind }: Unpaired, { old, current }: Compared, showing: Showing): Section[] {
  const lines = (behind?.questions ?? []).map(({ runId, row, flagged }) => {
    const { id, question = '' } = shownRow(runId === current.run.id ? current : old, row, showing).sample;
    return `Row ${id}. ${shortened(question, 200)}${flagged > 1 ? ` (flagged ${count(flagged)} times)` : ''}`;
  });
  return showing.withText && lines.length ? [{ title: 'Questions behind it', pairs: [], lines }] : [];
}

function metricTable({ old, current }: Compared, nameOf: Namer): string[][] {
  const rows = compareRuns(releaseOf(old), releaseOf(current)).differences.map(
    ({ metric, before, after, mean, interval, direction, unlike, count: scored }) => [
      nameOf(metric.id).slice(1, -1),
      ...(unlike || !scored
        ? ['–', '–', 'not compared']
        : [
            figure(before),
            figure(after),
            `${signed(mean)} (${span(interval, signed)})${direction ? `, ${direction}` : ''}`,
          ]),
    ],
  );
  return [['Metric', 'Before', 'After', 'Change (95% range)'], ...rows];
}

const rateTable = ({ changes }: Unpaired, nameOf: Namer): string[][] => [
  ['Rate', 'Before', 'After', 'Change (95% range)'],
  ...changes.map((change) => [
    shareName(change, nameOf),
    rateWords(change.before),
    rateWords(change.after),
    `${riseWords(change)}${change.direction ? `, ${change.direction}` : ''}`,
  ]),
];

/** It is masked, and fit to leave. */
export function comparisonContent(compared: Compared, showing: Showing, inFull = IN_FULL): ComparisonContent {
  const [{ old, current, found, isBlocked }, { withText }] = [compared, showing];
  const nameOf: Namer = (id) => {
    const { setup } = current.run.setup.metrics.some((choice) => choice.id === id) ? current.run : old.run;
    return `“${(!withText && namelessMetrics(setup).get(id)) || metricOf(setup, id).about.title}”`;
  };
  const factsOf = (when: string, { run, dataset }: Results): ComparisonContent['facts'] =>
    runFacts(run, dataset, withText).map(([name, value]) => [`${when}: ${name}`, value]);
  const content: ComparisonContent = {
    title: withText ? `${current.run.name} against ${old.run.name}` : 'Comparison of two runs',
    subtitle: found.moves
      ? `On the ${plural(found.moves.shared, 'question')} that they share.`
      : `${plural(current.run.size, 'row')} against ${count(old.run.size)}.`,
    ...(found.moves
      ? {
          decision: decisionOn(found.moves, nameOf, isBlocked),
          sections: movesSections(found.moves, compared, showing, inFull),
          table: metricTable(compared, nameOf),
        }
      : {
          decision: decisionOnRates(found.rates, nameOf, withText),
          sections: ratesSections(found.rates, compared, showing),
          table: rateTable(found.rates, nameOf),
        }),
    facts: [...factsOf('Before', old), ...factsOf('After', current)],
  };
  return withEachText(content, (text) => outgoing(text, showing));
}
