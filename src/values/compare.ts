import { sameCode } from './codes';
import { sameDay } from './dates';
import { comparable, HOUR, inBase, MONTH, periodsIn } from './units';
import type { Unit, Value } from './value';

export const equal = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a));

const anyPair = <T>(a: readonly T[], b: readonly T[], test: (x: T, y: T) => boolean) =>
  a.some((x) => b.some((y) => test(x, y)));

/** The same number, whatever the units. */
export const sameDigits = (a: Value, b: Value): boolean =>
  a.kind === 'number' && b.kind === 'number' && anyPair(a.readings, b.readings, equal);

function sameAmount(x: number, from: Unit, y: number, to: Unit): boolean {
  if (equal(inBase(x, from), inBase(y, to))) return true;
  if (from.size < to.size) return sameAmount(y, to, x, from);
  return from.dimension === 'duration' && from.size >= MONTH && equal(x * periodsIn(from.size, to.size), y);
}

const isShare = ({ unit, readings: [amount = 0], step }: Value) => !unit && amount < 1 && step === undefined;

function sameNumber(a: Value, b: Value): boolean {
  const [from, to] = [a.unit, b.unit];
  if (from && to) {
    if (comparable(from, to)) return anyPair(a.readings, b.readings, (x, y) => sameAmount(x, from, y, to));
    return [a, b].some(({ text }) => /pounds?$/i.test(text)) && [from, to].some(isMass) && sameDigits(a, b);
  }
  const [bare, other] = from ? [b, a] : [a, b];
  if (other.unit?.dimension === 'percent' && isShare(bare))
    return anyPair(bare.readings, other.readings, (x, y) => Math.abs(x * 100 - y) < 0.5);
  const cents = other.unit?.dimension === 'money' && other.unit.size < 1;
  return sameDigits(a, b) || (cents && anyPair(bare.readings, other.readings, (x, y) => equal(x * 100, y)));
}

const isMass = (unit: Unit) => unit.dimension === 'mass' && Math.round(unit.size) === 454;

/** "Until 5" and "17h" may be clock times; "the 3rd" and "2026" may be parts of a date. */
function standsFor(number: Value, other: Value): boolean {
  const [amount = NaN] = number.readings;
  if (other.kind === 'code') return !number.unit && other.code === String(amount);
  if (other.kind === 'date')
    return (other.days ?? []).some(
      ({ year, day }) => year === amount || (day === amount && /(?:st|nd|rd|th|日|일)$/.test(number.text)),
    );
  if (number.unit && !(number.unit.size === HOUR && /h$|heures|horas|uur/.test(number.text))) return false;
  const minutes = Math.floor(amount) * 60 + Math.round((amount % 1) * 100);
  return other.readings.some((time) => time === minutes || (!number.unit && time === minutes + 720 && amount > 1));
}

export function sameValue(a: Value, b: Value): boolean {
  if (a.kind !== b.kind) return a.kind === 'number' ? standsFor(a, b) : b.kind === 'number' && standsFor(b, a);
  if (a.kind === 'code') return sameCode(a.code ?? '', b.code ?? '');
  if (a.kind === 'date') return anyPair(a.days ?? [], b.days ?? [], sameDay);
  return a.kind === 'time' ? anyPair(a.readings, b.readings, equal) : sameNumber(a, b);
}

/** How far the true amount may lie from a figure, in the figure's unit; "about" lets its zeros go unmeant. */
export function leeway({ readings: [amount = 0], step, inWords }: Value, hedged: boolean): number {
  const size = Math.abs(amount);
  if (!hedged) return step && step !== 1 && !(inWords && step < 1000) ? step / 2 : 0;
  let last = step ?? 1;
  while (size && last < size && equal(size % (last * 10), 0)) last *= 10;
  return Math.min(Math.max(last / 2, size * 0.01), size * 0.08);
}

/** Whether `figure` is `source` rounded, perhaps after a change of unit. */
export function rounds(figure: Value, source: Value, hedged: boolean): boolean {
  if (figure.kind !== 'number' || source.kind !== 'number') return false;
  const [to, from] = [figure.unit, source.unit];
  if (to && from && !comparable(to, from)) return false;
  const [amount = 0] = figure.readings;
  const [exact = 0] = source.readings;
  const converted = to && from && to.size !== from.size && !['duration', 'money'].includes(to.dimension);
  if (!converted && !to !== !from && Math.abs(amount) < 1000 && !(hedged && to && !Number.isInteger(exact)))
    return false;
  const room = Math.max(leeway(figure, hedged), converted ? Math.min(0.5, Math.abs(amount) * 0.03) : 0);
  return Math.abs((to && from ? inBase(exact, from) / to.size + (to.zero ?? 0) : exact) - amount) <= room;
}
