// An assistant's flagged share and its causes, over time or from run to run.
import { at, grouped, unique } from '../core/lists';
import { clusterOf } from '../core/repeats';
import { byAgeOfAnswers, type Run } from '../core/run';
import { metricById } from '../metrics';
import { fallsBeyondChance } from '../stats/fall';
import type { Interval } from '../stats/intervals';
import { intervalOf, pooled, shareOf, type Rate } from '../stats/rates';
import { shiftsIn } from '../stats/shifts';
import { readTimes } from '../text/timestamps';
import { atPassMarksOf, passMarkIn } from './alike';
import { causeNameOf, type CauseName } from './causes';
import { pairsOf, type Side } from './compare';
import { behind, fromTo, rateAmong, type Behind, type Observed } from './production/behind';
import { periodName, startOf, timeColumns, unitsFor, writtenTimes, type Unit } from './production/periods';
import { summarise } from './summary';
import { checksOf, verdictOf, type Checks } from './verdict';
import { alikeMetrics, sharedChecks } from './versions/outcomes';
import { plural, sharePercent } from './wording';

export interface Period {
  name: string;
  /** When it begins; for a run, its place. */
  start: number;
  rate: Rate;
  interval?: Interval;
  causes: Partial<Record<CauseName, number>>;
  unchecked: number;
  runIds: string[];
}

export interface Shift {
  /** The periods before it begin at `from`, and those at its level end before `to`. */
  from: number;
  period: number;
  to: number;
  before: Rate;
  after: Rate;
  behind: Behind;
}

export interface Breakage {
  question?: string;
  row: number;
  brokeIn: { runId: string; row: number };
}

export interface Trend {
  /** The runs that count, the oldest answers first. */
  runIds: string[];
  checks: Checks;
  unit: Unit | 'run';
  units: (Unit | 'run')[];
  /** The columns of times, and the one that was read. */
  columns: string[];
  column?: string;
  periods: Period[];
  shifts: Shift[];
  /** Each metric's mean in each period. */
  scores: { id: string; target: number; points: { mean?: number; interval?: Interval }[] }[];
  /** Where the runs are of one set of questions: those that the last fails, and that once passed. */
  breakages?: Breakage[];
  /** What was left out. */
  notes: string[];
}

export interface Cut {
  unit?: string;
  /** A place among the columns of times. */
  column?: number;
}

/** Runs are of one set of questions if this share of the larger one's are in both. */
const SAME_SET_SHARE = 0.7;
/** Only the latest changes are traced to their slices and questions. */
const SHIFTS_TOLD = 6;
/** Among fewer, even a flagged share that doubled would seldom show. */
const FEW_ROWS = 200;

export function askSameQuestions(one: Side, other: Side): boolean {
  if (one.run.datasetId === other.run.datasetId) return true;
  const same = pairsOf(one, other).filter(([row, twin]) => {
    const { question } = at(one.previews, row);
    return question && question === at(other.previews, twin).question;
  });
  return same.length >= SAME_SET_SHARE * Math.max(one.previews.length, other.previews.length);
}

/** The runs that were checked as the latest was, each file once, and the checks that they all made. */
function comparable(sides: readonly Side[]): { kept: Side[]; checks: Checks; notes: string[] } {
  const latestFirst = sides.toSorted(byAgeOfAnswers).reverse();
  const { run: model } = at(latestFirst, 0);
  const [files, notes] = [new Map<string, Side>(), [] as string[]];
  let checks = checksOf(model.setup);
  const { deciding: all } = checks;
  for (const side of latestFirst) {
    const { name, dataHash } = side.run;
    const [shared, twin] = [sharedChecks(side.run, model, checks), files.get(dataHash)];
    if (!(all.length ? shared.deciding : alikeMetrics(side.run, model)).length)
      notes.push(`“${name}” is left out, since it was not checked as the latest run was.`);
    else {
      if (twin) notes.push(`“${name}” is of the same file as “${twin.run.name}”, which counts once.`);
      if (twin && twin.run.size >= side.run.size) continue;
      files.set(dataHash, atPassMarksOf(side, model));
      checks = shared;
    }
  }
  for (const id of all.filter((one) => !checks.deciding.includes(one)))
    notes.push(`“${metricById(id, model.setup).about.title}” is left out, since not every run checked it alike.`);
  return { kept: [...files.values()].sort(byAgeOfAnswers), checks, notes };
}

/** For each question that the last run fails and that once passed: the first run after the last in which it passed. */
function breakagesIn(sides: readonly Side[], checks: Checks): Breakage[] {
  const last = at(sides, sides.length - 1);
  const stops = sides.map((side) => ({ side, rowOf: new Map(pairsOf(last, side)) }));
  return last.rows.flatMap((briefs, row) => {
    if (verdictOf(briefs, checks).verdict !== 'flagged') return [];
    const verdicts = stops.map(({ side, rowOf }) => verdictOf(side.rows[rowOf.get(row) ?? -1] ?? {}, checks).verdict);
    const passed = verdicts.lastIndexOf('passed');
    const stop = passed < 0 ? undefined : stops[verdicts.indexOf('flagged', passed)];
    const { question } = at(last.previews, row);
    return stop ? { question, row, brokeIn: { runId: stop.side.run.id, row: stop.rowOf.get(row) ?? 0 } } : [];
  });
}

/** Each run's times. They are read together, since one day's dates may not show whether the day or the month is first. */
function timesIn(sides: readonly Side[], wanted?: number) {
  const own = sides.map(({ previews }) => timeColumns(previews));
  const columns = unique(own.toReversed().flat());
  const column = columns[wanted ?? 0] ?? columns[0];
  const written = sides.map(({ previews }, index) => {
    const chosen = at(own, index).find((name) => name === column) ?? own[index]?.[0];
    return chosen === undefined ? previews.map(() => '') : writtenTimes(previews, chosen);
  });
  const all = readTimes(written.flat());
  return { columns, column, times: written.map(({ length }) => all.splice(0, length)) };
}

type Placed = Observed & { side: Side; start: number };

function periodOf(name: string, start: number, rows: readonly Placed[], checked: readonly Placed[]): Period {
  const rate = rateAmong(checked);
  const flagged = checked.filter(({ judgement }) => judgement.verdict === 'flagged');
  const causes = [...grouped(flagged, ({ judgement }) => causeNameOf(judgement) ?? 'unknown')];
  return {
    name,
    start,
    rate,
    interval: rate.count ? intervalOf(rate) : undefined,
    causes: Object.fromEntries(causes.map(([cause, { length }]) => [cause, length])),
    unchecked: rows.length - checked.length,
    runIds: unique(rows.map(({ runId }) => runId)),
  };
}

/** Runs of the same questions are compared question by question, which shows a smaller change. */
function differInPairs(earlier: readonly Placed[], later: readonly Placed[]): boolean {
  const flagsOf = (rows: readonly Placed[]) =>
    new Map(rows.map(({ row, judgement }) => [row, Number(judgement.verdict === 'flagged')]));
  const [{ side }, was, is] = [at(later, 0), flagsOf(earlier), flagsOf(later)];
  const pairs = pairsOf(at(earlier, 0).side, side).filter(([base, row]) => was.has(base) && is.has(row));
  const rises = pairs.map(([base, row]) => (is.get(row) ?? 0) - (was.get(base) ?? 0));
  const clusters = pairs.map(([, row]) => clusterOf(side.previews[row]));
  return [rises, rises.map((rise) => -rise)].some((steps) => fallsBeyondChance(steps, clusters));
}

/** Single hours may hold too few rows to show what their days do. */
function levelsIn(periods: readonly Period[], places: readonly number[], unit: Trend['unit']): number[] {
  const among = (groups: number[][]): number[] =>
    shiftsIn(groups.map((group) => pooled(group.map((place) => at(periods, place).rate)))).map((index) =>
      at(at(groups, index), 0),
    );
  const found = among(places.map((place) => [place]));
  if (found.length || unit !== 'hour') return found;
  return among([...grouped(places, (place) => startOf(at(periods, place).start, 'day')).values()]);
}

function shiftsAmong(
  periods: readonly Period[],
  checked: readonly Placed[][],
  unit: Trend['unit'],
  isOneSet: boolean,
): Shift[] {
  const places = [...periods.keys()].filter((place) => at(periods, place).rate.count);
  const starts =
    isOneSet && unit === 'run'
      ? places.filter((place, index) => index && differInPairs(at(checked, at(places, index - 1)), at(checked, place)))
      : levelsIn(periods, places, unit);
  const spans = starts.map((period, index) => ({
    from: starts[index - 1] ?? 0,
    period,
    to: starts[index + 1] ?? periods.length,
  }));
  return spans.slice(-SHIFTS_TOLD).map(({ from, period, to }) => {
    const [earlier, later] = [checked.slice(from, period).flat(), checked.slice(period, to).flat()];
    const [before, after] = [rateAmong(earlier), rateAmong(later)];
    const found = shareOf(after) > shareOf(before) ? behind(earlier, later) : behind(later, earlier);
    return { from, period, to, before, after, behind: found };
  });
}

function scoresOf(sides: readonly Side[], model: Run, groups: readonly Placed[][]): Trend['scores'] {
  const alike = new Map(sides.map((side) => [side, alikeMetrics(side.run, model)]));
  return model.setup.metrics.map(({ id, options }) => {
    const [metric, mark] = [metricById(id, model.setup), passMarkIn(model, id)];
    const points = groups.map((group) => {
      const rows = group.filter(({ side }) => alike.get(side)?.includes(id));
      const [briefs, turns] = [rows.map(({ side, row }) => at(side.rows, row)), rows.map(({ preview }) => preview)];
      const { mean, interval } = summarise(briefs, metric, mark, mark, turns);
      return { mean, interval };
    });
    return { id, target: options.target ?? mark, points };
  });
}

/** All rows are flagged by the pass marks of the run with the latest answers. */
export function trendOf(sides: readonly Side[], cut: Cut = {}): Trend {
  const { kept, checks, notes } = comparable(sides);
  const last = at(kept, kept.length - 1);
  const { columns, column, times } = timesIn(kept, cut.column);
  const known = times.flat().filter(Number.isFinite);
  const { units, usual } = unitsFor(known);
  // Questions that are asked again keep their old times, which say nothing of the new answers.
  const beginnings = unique(times.map((own) => own.reduce((least, time) => (time < least ? time : least), Infinity)));
  const isOneSet =
    kept.length > 1 &&
    (beginnings.length === 1 || cut.unit === 'run') &&
    kept.every((side) => askSameQuestions(last, side));
  const offered: Trend['units'] = known.length ? [...units, 'run'] : ['run'];
  const unit = offered.find((one) => one === cut.unit) ?? (known.length && !isOneSet ? usual : 'run');

  const homes = new Map<string, Side>();
  let [timeless, twice] = [0, 0];
  const placed = kept.flatMap((side, place) =>
    side.rows.flatMap((briefs, row): Placed[] => {
      const [preview, time] = [at(side.previews, row), at(at(times, place), row)];
      if (!Object.keys(briefs).length) return [];
      if (unit !== 'run') {
        if (Number.isNaN(time)) return (timeless++, []);
        // Two exports may overlap.
        const key = `${time} ${side.hasIdColumn ? preview.id : ''} ${preview.question} ${preview.answer}`;
        if ((homes.get(key) ?? side) !== side) return (twice++, []);
        homes.set(key, side);
      }
      const start = unit === 'run' ? place : startOf(time, unit);
      return [{ side, start, runId: side.run.id, row, preview, judgement: verdictOf(briefs, checks) }];
    }),
  );
  if (timeless) notes.push(`Left out, with no time that can be read: ${plural(timeless, 'row')}.`);
  if (twice) notes.push(`Counted once, though in more than one run: ${plural(twice, 'row')}.`);
  const groups = [...grouped(placed, ({ start }) => start)].sort(([a], [b]) => a - b);
  const checked = groups.map(([, rows]) => rows.filter(({ judgement }) => judgement.verdict !== 'unchecked'));
  const periods = groups.map(([start, rows], index) =>
    periodOf(unit === 'run' ? at(kept, start).run.name : periodName(start, unit), start, rows, at(checked, index)),
  );
  const telling = checks.deciding.length
    ? checks
    : { ...checks, deciding: alikeMetrics(at(kept, 0).run, last.run).slice(0, 1) };
  return {
    runIds: kept.map(({ run }) => run.id),
    checks,
    unit,
    units: offered,
    columns,
    column,
    periods,
    shifts: shiftsAmong(periods, checked, unit, isOneSet),
    scores: scoresOf(
      kept,
      last.run,
      groups.map(([, rows]) => rows),
    ),
    breakages: isOneSet ? breakagesIn(kept, telling) : undefined,
    notes,
  };
}

export const hasRisen = ({ before, after }: Shift): boolean => shareOf(after) > shareOf(before);

export function shiftSentence(shift: Shift, { periods, unit }: Trend): string {
  const { name } = at(periods, shift.period);
  const when = {
    run: `in “${name}”`,
    hour: `on ${name}`,
    day: `on ${name}`,
    week: name.replace('Week', 'in the week'),
  };
  return `The flagged share ${hasRisen(shift) ? 'rose' : 'fell'} ${fromTo(shift.before, shift.after)} ${when[unit]}`;
}

/** Whether it is getting worse, and why that is said. */
export function trendWords(trend: Trend): { stance: string; tone: 'good' | 'bad' | 'plain'; reason: string } {
  const [latest, rates] = [trend.shifts.at(-1), trend.periods.flatMap(({ rate }) => (rate.count ? rate : []))];
  if (!rates.length) return { tone: 'plain', stance: 'Not known.', reason: 'None of these scores gives a verdict' };
  if (latest) {
    const reason = shiftSentence(latest, trend);
    if (hasRisen(latest)) return { tone: 'bad', stance: 'Yes.', reason };
    const lowest = Math.min(...trend.shifts.map(({ before }) => intervalOf(before)[1]));
    return intervalOf(latest.after)[0] > lowest
      ? { tone: 'plain', stance: 'It has got better, but is still worse than it once was.', reason }
      : { tone: 'good', stance: 'No. It has got better.', reason };
  }
  const reason = `The flagged share is ${sharePercent(shareOf(pooled(rates)))} over ${plural(rates.length, trend.unit)}`;
  if (rates.length > 1 && pooled(rates).count < FEW_ROWS)
    return { tone: 'plain', stance: 'There are too few rows to tell.', reason };
  return rates.length > 1
    ? { tone: 'good', stance: 'No change here is larger than chance could make it.', reason }
    : { tone: 'plain', stance: `Not known: it takes a second ${trend.unit}.`, reason };
}
