import { comparable, DAY, inBase, MONTH, periodsIn, WEEK, YEAR } from './units';
import type { Unit, Value } from './value';
import { inDigits } from './written';

/** A value or a sum of values, on the way to a figure. */
export interface Term {
  /** In the base unit of its dimension. */
  amount: number;
  /** Absent from counts and from bare numbers, which may be anything. */
  unit?: Unit;
  per?: Unit;
  /** One bit for each operand used. */
  used: number;
  /** How many unrelated sums look this good; the higher, the likelier that a hit is chance. */
  cost: number;
  working: string;
  /** Its sentence or table row, if it is a value of the source. */
  row?: number;
  /** Known to be a count, where a bare number may be an amount whose unit went unsaid. */
  counts?: boolean;
  /** A rate already carried over to another period, so a sum by itself. */
  restated?: boolean;
  /** Needs brackets inside a product. */
  loose?: boolean;
}

export const PERCENT: Unit = { dimension: 'percent', size: 1 };

export const isYear = ({ kind, text, readings: [amount = 0] }: Value): boolean =>
  kind === 'number' && /^\d{4}[年년]?$/.test(text) && amount >= 1700 && amount < 2100 && amount !== 2000;

export function termOf(value: Value, index: number, cost: number): Term {
  const { unit, per, readings } = value;
  const amount = unit?.dimension === 'temperature' ? (readings[0] ?? 0) : inBase(readings[0] ?? 0, unit);
  return { amount, unit, per, used: 1 << index, cost, working: inDigits(value), counts: !unit && value.inWords };
}

const dimensionOf = (term: Term) => term.unit?.dimension;
const written = (term: Term) => term.amount / (term.unit?.size ?? 1);
const tight = (term: Term) => (term.loose ? `(${term.working})` : term.working);
const divisor = (term: Term) => (/[×÷]/.test(term.working) ? `(${term.working})` : tight(term));
const isDifference = (term: Term) => term.loose && term.working.includes('−');
const isCount = (term: Term) => !term.unit;

export type Emit = (
  amount: number,
  unit: Unit | undefined,
  cost: number,
  working: () => string,
  loose?: boolean,
) => void;

function addAndSubtract(a: Term, b: Term, emit: Emit): void {
  const alike = dimensionOf(a) === dimensionOf(b) && (!a.unit || !b.unit || comparable(a.unit, b.unit));
  // A bare number can stand for an amount in a table, but a word or a percentage cannot.
  if (!alike && ((a.unit && b.unit) || a.counts || b.counts || (a.unit ?? b.unit)?.dimension === 'percent')) return;
  const unit = a.unit ?? b.unit;
  const [x, y] = alike ? [a.amount, b.amount] : [written(a) * (unit?.size ?? 1), written(b) * (unit?.size ?? 1)];
  const cost = alike ? 1 : 6;
  if (a.used < b.used) emit(x + y, unit, cost, () => `${a.working} + ${b.working}`, true);
  if (x > y) emit(x - y, unit, cost, () => `${a.working} − ${tight(b)}`, true);
  if (!y || (!alike && unit?.dimension !== 'money') || dimensionOf(a) === 'percent' || a.loose || b.loose) return;
  if (x < y) emit((x / y) * 100, PERCENT, alike ? 1 : 1.4, () => `${tight(a)} ÷ ${divisor(b)}`);
  const change = () => (x > y ? `(${a.working} − ${b.working})` : `(${b.working} − ${a.working})`);
  emit((Math.abs(x - y) / y) * 100, PERCENT, alike ? 1.5 : 2, () => `${change()} ÷ ${divisor(b)}`);
}

export function applyPercent(a: Term, percent: Term, emit: Emit): void {
  const part = (a.amount * percent.amount) / 100;
  emit(part, a.unit, 1, () => `${tight(percent)} × ${tight(a)}`);
  emit(a.amount + part, a.unit, 1.5, () => `${tight(a)} + ${tight(percent)}`, true);
  emit(a.amount - part, a.unit, 1.5, () => `${tight(a)} − ${tight(percent)}`, true);
}

/** `times` of `rate`: a count of anything, or a measure of what is priced or dosed by it. */
export function multiply(times: Term, rate: Term, emit: Emit): void {
  const working = () => `${tight(times)} × ${tight(rate)}`;
  if (dimensionOf(times) === 'money' || dimensionOf(times) === 'temperature') return;
  if (rate.per && times.unit?.dimension === rate.per.dimension) {
    const [size, per] = [times.unit.size, rate.per.size];
    const count =
      times.unit.dimension === 'duration' && size > per ? written(times) * periodsIn(size, per) : times.amount / per;
    // A year at a monthly rate reads as 12 of them.
    const inRatesUnit = () => `${Number(count.toPrecision(6))} × ${tight(rate)}`;
    emit(count * rate.amount, rate.unit, 0.5, size === per ? working : inRatesUnit);
  } else if (isCount(times)) {
    if (rate.unit || times.used < rate.used)
      emit(times.amount * rate.amount, rate.unit, isDifference(rate) ? 1.5 : 1, working);
  } else if (dimensionOf(times) === 'length' && dimensionOf(rate) === 'length') {
    emit(times.amount * rate.amount, { dimension: 'area', size: 1 }, 1, working);
  } else if (dimensionOf(times) !== dimensionOf(rate) && (dimensionOf(rate) !== 'duration' || rate.per)) {
    emit(
      written(times) * rate.amount,
      rate.unit,
      dimensionOf(rate) === 'money' && !rate.per ? 1.5 : rate.per ? 3 : 2,
      working,
    );
  }
}

function divide(a: Term, b: Term, emit: Emit): void {
  if (!b.amount || a.amount <= 0) return;
  const working = () => `${tight(a)} ÷ ${divisor(b)}`;
  if (dimensionOf(a) === dimensionOf(b)) emit(a.amount / b.amount, b.per, 2, working);
  else if (dimensionOf(b) !== 'money' && a.unit && (!b.unit || dimensionOf(a) !== 'duration'))
    emit(a.amount / written(b), a.unit, a.working.includes('×') ? 4 : 2, working);
}

/** Everything that one operation makes of `a` and `b`, in this order, and that has a meaning. */
export function combine(a: Term, b: Term, emit: Emit): void {
  addAndSubtract(a, b, emit);
  if (dimensionOf(a) === 'percent') return;
  if (dimensionOf(b) === 'percent') {
    applyPercent(a, b, emit);
    if (dimensionOf(a) === 'duration' || isCount(a))
      emit(written(a) * b.amount, PERCENT, 2, () => `${tight(a)} × ${tight(b)}`);
    return;
  }
  if (written(a) !== 1 || a.unit) multiply(a, b, emit);
  if (written(b) !== 1) divide(a, b, emit);
}

/** A rate restated for the period that the figure names: "$12 a month" for a year. */
export function overPeriod(rate: Term, period: Unit): Term | undefined {
  const from = rate.per?.dimension === 'duration' ? rate.per.size : undefined;
  const size = from ?? (rate.unit?.dimension === 'money' || !rate.unit ? USUAL_PERIOD.get(period.size) : undefined);
  if (!size || size === period.size) return undefined;
  const longer = period.size > size;
  const count = longer ? periodsIn(period.size, size) : periodsIn(size, period.size);
  return {
    ...rate,
    amount: longer ? rate.amount * count : rate.amount / count,
    per: period,
    restated: true,
    cost: rate.cost * (from ? 1.5 : 4),
    working: `${rate.working} ${longer ? '×' : '÷'} ${count}`,
  };
}

const USUAL_PERIOD = new Map([
  [YEAR, MONTH],
  [MONTH, YEAR],
  [WEEK, DAY],
]);
