import type { Span } from '../core/evidence';
import { remembered } from '../core/memo';
import { calendarSumFor } from './calendar';
import { rounds, sameDigits, sameValue } from './compare';
import { isRival, nearOperands, operandsOf, type Operand } from './operands';
import { sameRate } from './rates';
import { valuesIn } from './read';
import { saysMinus } from './signs';
import { spelledSum } from './spelled-sums';
import { sumFor } from './sums';
import { isYear } from './terms';
import { MONTH, YEAR } from './units';
import type { Unit, Value } from './value';
import { inDigits, withUnit } from './written';

/** A value in a claim, and how it stands with the sources. Offsets are in the claim. */
export interface Figure extends Span {
  text: string;
  standing: 'stated' | 'converted' | 'derived' | 'other_unit' | 'wrong_sum' | 'missing';
  /** The conversion, the sum, or the source's value with the other unit; in symbols and the texts' own words. */
  working?: string;
  /** For a rate that is restated for another period: both sides with their periods. */
  sameRate?: string;
}

export interface Given {
  /** The sources, or the part of long ones that is closest to the claim. Sums are sought only here. */
  near: string;
  /** Every source, whole. */
  all: readonly string[];
  question?: string;
  /** The answer's earlier claims, joined. */
  earlier?: string;
}

type Verdict = Pick<Figure, 'standing' | 'working' | 'sameRate'>;

/** In a sum that the claim spells out, these need no source. */
const CALENDAR_FACTORS = ['7', '12', '24', '52', '60', '365'];
const MOST_SEARCHES = 8;
const MOST_EARLIER = 6;
const HEDGE =
  /(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|some|close to|just (?:over|under)|etwa|rund|knapp|fast|ca\.|circa|environ|près de|unos|casi|cerca de|quase|quasi|ongeveer)|około|около|[~≈约約약]) ?$/i;

/** A scale that no number comes before, as in "Revenue ($m)". */
const SCALE_HEADING =
  /[$€£] ?(?:m|bn|k)\b|(?<!\d ?)(?:m[$€]|(?<![a-z])(?:thousand|mill?i[oó]n|billion|milliard|mio\b))|['’]000/i;

const known = remembered(valuesIn);
/** Long sources repeat their values, and looking one up needs each only once. */
const distinct = remembered((text) => [
  ...new Map(valuesIn(text).map((value) => [`${value.text} ${value.readings[0]} ${value.unit?.size}`, value])).values(),
]);
const isHedged = (text: string, { start }: Value) => HEDGE.test(text.slice(Math.max(0, start - 16), start));

function writtenAlike(a: Value, b: Value): boolean {
  if (a.kind !== b.kind) return a.kind !== 'time' || b.kind === 'number';
  if (a.kind === 'code') return true;
  if (a.kind === 'number')
    return sameDigits(a, b) && (!a.unit || !b.unit || a.unit.size === b.unit.size) && !(b.doubtful && !a.inWords);
  const digits = ({ text }: Value) => new Set(text.match(/[1-9]\d*/g));
  const [these, those] = [digits(a), digits(b)];
  const within = (some: Set<string>, all: Set<string>) => [...some].every((part) => all.has(part));
  return /\p{L}/u.test(a.text) === /\p{L}/u.test(b.text) && (within(these, those) || within(those, these));
}

/** A source that gives only the year or the month does not back a whole date. */
const backs = (source: Value, figure: Value) =>
  sameValue(source, figure) && !(figure.days?.[0]?.day && !source.days?.[0]?.day && (source.days || isYear(source)));

function lookUp(claim: string, figure: Value, sources: readonly Value[][]): Verdict | undefined {
  const hedged = isHedged(claim, figure);
  let same: Value | undefined;
  let close: Value | undefined;
  for (const values of sources)
    for (const source of values) {
      if (backs(source, figure)) {
        if (writtenAlike(figure, source)) return { standing: 'stated' };
        same ??= source;
      } else if (!close && (rounds(figure, source, hedged) || saysMinus(claim, figure, source))) close = source;
    }
  if (same) return { standing: 'converted', working: `${withUnit(same)} = ${figure.text}` };
  return close && { standing: 'converted', working: `${withUnit(close)} ≈ ${figure.text}` };
}

/** The periods that a rate may have been restated for. */
function periodsOf(claim: string, figure: Value, values: readonly Value[]): Unit[] {
  if (figure.per?.dimension === 'duration') return [figure.per];
  const sizes = [
    ...(/\byear|annual|jahr|jähr|\ban\b(?! \w)|année|año|\bano\b|anno|anual|jaar|год|年|연간/i.test(claim)
      ? [YEAR]
      : []),
    ...(/month|monat|mois|\bm[eê]s\b|mese|mensu|maand|месяц|月/i.test(claim) ? [MONTH] : []),
    ...values.flatMap(({ unit, readings }) => (unit?.dimension === 'duration' && readings[0] === 1 ? [unit.size] : [])),
  ];
  return [...new Set(sizes)].map((size) => ({ dimension: 'duration', size }));
}

/** "$90 million" as a table headed "in millions" would give it. */
function unscaled(figure: Value): Value | undefined {
  const { scale, readings, step = 1 } = figure;
  return scale
    ? { ...figure, readings: readings.map((amount) => amount / scale), step: step / scale, scale: undefined }
    : undefined;
}

/** A rival may be compared with, but not added. */
function sensibleSum(figure: Value, operands: Operand[], periods: Unit[], hedged: boolean): string | undefined {
  const sum = sumFor(figure, operands, periods, hedged);
  const fitting = operands.filter((operand) => !isRival(operand, operands, figure));
  return sum?.includes('+') && fitting.length < operands.length ? sumFor(figure, fitting, periods, hedged) : sum;
}

function derive(claim: string, figure: Value, values: readonly Value[], operands: Operand[]): Verdict | undefined {
  if (figure.kind === 'code') return undefined;
  const [hedged, periods] = [isHedged(claim, figure), periodsOf(claim, figure, values)];
  const given = operands.map(({ value }) => value);
  const sum =
    calendarSumFor(figure, given) ??
    (figure.kind === 'number' && !isYear(figure) ? sensibleSum(figure, operands, periods, hedged) : undefined);
  if (!sum) return undefined;
  const working = `${sum} ${hedged ? '≈' : '='} ${inDigits(figure)}`;
  return { standing: 'derived', working, sameRate: sameRate(figure, given, periods) };
}

function judge(claim: string, values: readonly Value[], given: Given, earlier: () => Value[]): Map<Value, Verdict> {
  const [near, asked] = [known(given.near), known(given.question ?? '')];
  const sources = [near, asked, ...given.all.map((text) => distinct(text))];
  const verdicts = new Map<Value, Verdict>();
  const sound = () => values.filter((value) => verdicts.has(value) && verdicts.get(value)?.standing !== 'wrong_sum');
  const inTable = (value: Value) => (value.scale && SCALE_HEADING.test(given.near) ? unscaled(value) : undefined);
  const lookUpInTable = (value: Value) => {
    const cell = inTable(value);
    return cell && lookUp(claim, cell, [near]);
  };
  const sums = values.map((_, index) => spelledSum(claim, values, index));
  values.forEach((value, index) => {
    const sum = sums[index];
    const verdict: Verdict | undefined =
      sum && !sum.right
        ? { standing: 'wrong_sum', working: `${sum.working} = ${sum.result}` }
        : (lookUp(claim, value, sources) ?? lookUpInTable(value));
    if (verdict) verdicts.set(value, verdict);
  });

  const isConstant = (value: Value) =>
    CALENDAR_FACTORS.includes(value.text) && sums.some((sum) => sum?.right && sum.operands.includes(value));
  const open = () => values.filter((value) => !verdicts.has(value) && !value.doubtful && !isConstant(value));
  const matter = `${given.question ?? ''} ${given.earlier ?? ''} ${claim}`;
  // "Both" and "round trip" need no source to be a factor.
  const implied = values.filter(
    ({ doubtful, inWords, unit, readings }) => doubtful && inWords && !unit && readings[0] === 2,
  );
  let nearby: Operand[] | undefined;
  // A second round lets a figure rest on one that comes after it.
  for (let round = 0, before = Infinity; round < 2 && open().length < before; round++) {
    before = open().length;
    for (const value of open().slice(0, MOST_SEARCHES)) {
      const sum = sums[values.indexOf(value)];
      const cell = inTable(value);
      nearby ??= nearOperands(given.near, near, matter);
      const operands = operandsOf([...sound().slice(0, 8), ...asked.slice(0, 8), ...earlier(), ...implied], nearby);
      const verdict: Verdict | undefined = sum
        ? { standing: 'derived', working: `${sum.working} = ${value.text}` }
        : (derive(claim, value, values, operands) ?? (cell && derive(claim, cell, values, operands)));
      if (verdict) verdicts.set(value, verdict);
    }
  }
  for (const value of open()) {
    const other = sources.flat().find((source) => !source.doubtful && sameDigits(source, value));
    verdicts.set(value, other ? { standing: 'other_unit', working: withUnit(other) } : { standing: 'missing' });
  }
  return verdicts;
}

/** The latest figures of the earlier claims that can be built on. */
function soundEarlier(given: Given): Value[] {
  const text = given.earlier ?? '';
  const values = known(text)
    .filter(({ doubtful }) => !doubtful)
    .slice(-MOST_EARLIER);
  const verdicts = judge(text, values, given, () => []);
  return values.filter((value) => ['stated', 'converted', 'derived'].includes(verdicts.get(value)?.standing ?? ''));
}

export function figuresOf(claim: string, given: Given): Figure[] {
  const values = valuesIn(claim);
  let earlier: Value[] | undefined;
  const verdicts = judge(claim, values, given, () => (earlier ??= soundEarlier(given)));
  return values.flatMap((value) => {
    const verdict = verdicts.get(value);
    // "A fortnight" is a figure once a source has it, but "a day" may be only a turn of phrase.
    const counts = !value.doubtful || (value.unit && verdict?.standing === 'converted');
    return verdict && counts ? [{ start: value.start, end: value.end, text: value.text, ...verdict }] : [];
  });
}
