import { equal } from './compare';
import { sameDay } from './dates';
import { isYear } from './terms';
import { DAY, HOUR, inBase, MINUTE, MONTH, YEAR } from './units';
import type { Day, Value } from './value';
import { inDigits } from './written';

const MINUTES_A_DAY = DAY / MINUTE;
const COMMON_YEAR = 2001;

const lengthOf = (value: Value) =>
  value.unit?.dimension === 'duration' ? inBase(value.readings[0] ?? 0, value.unit) : 0;
const onClock = (minutes: number) => ((minutes % MINUTES_A_DAY) + MINUTES_A_DAY) % MINUTES_A_DAY;
const secondsAt = ({ year, month, day = 1 }: Day, otherYear = COMMON_YEAR) =>
  Date.UTC(year ?? otherYear, month - 1, day) / 1000;

function shifted(from: Day, seconds: number, otherYear = COMMON_YEAR): Day {
  const months = seconds / MONTH;
  const moved = Number.isInteger(months)
    ? secondsAt({ ...from, month: from.month + months }, otherYear)
    : secondsAt(from, otherYear) + seconds;
  const date = new Date(moved * 1000);
  return {
    year: from.year && date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: from.day && date.getUTCDate(),
  };
}

/** Whether `from` moved by `seconds` is `figure`. */
function arrives(figure: Value, from: Value, seconds: number): boolean {
  if (figure.kind === 'time' && from.kind === 'time')
    return from.readings.some((time) => figure.readings.includes(onClock(time + seconds / MINUTE)));
  if (isYear(figure) && isYear(from)) return figure.readings[0] === (from.readings[0] ?? 0) + seconds / YEAR;
  if (Math.abs(seconds) < DAY) return false;
  return (from.days ?? []).some((start) =>
    figure.days?.some((end) => (start.day || !end.day) && sameDay(shifted(start, seconds, end.year), end)),
  );
}

const yearOf = (value: Value) => (isYear(value) ? value.readings[0] : value.days?.[0]?.year);

/** The seconds from `from` to `to`, in each way of counting them. */
function spans(from: Value, to: Value): number[] {
  if (from.kind === 'time' && to.kind === 'time')
    return from.readings.slice(0, 1).flatMap((start) => to.readings.map((end) => onClock(end - start) * MINUTE));
  const [start, end] = [from.days?.[0], to.days?.[0]];
  const years = ((yearOf(to) ?? NaN) - (yearOf(from) ?? NaN)) * YEAR;
  if (!start || !end) return [years];
  const days = secondsAt(end, start.year) - secondsAt(start, end.year);
  const months = (years || 0) + (end.month - start.month) * MONTH;
  // Both ends count in "3 to 5 March, three days".
  return [years, months, ...(start.day && end.day && days > 0 ? [days, days + DAY] : [])];
}

function isSpan(figure: Value, from: Value, to: Value): boolean {
  const [amount = 0] = figure.readings;
  const usual = from.kind === 'time' ? HOUR : from.days?.[0]?.day && to.days?.[0]?.day ? DAY : YEAR;
  if (!figure.unit && from.kind === 'time') return false;
  if (figure.unit && (figure.unit.dimension !== 'duration' || (from.kind === 'time' && figure.unit.size > HOUR)))
    return false;
  return spans(from, to).some((seconds) => seconds > 0 && equal(seconds, amount * (figure.unit?.size ?? usual)));
}

/** A date, time or year moved by a duration, or the span between two, that gives `figure`. */
export function calendarSumFor(figure: Value, values: readonly Value[]): string | undefined {
  const points = values.filter((value) => value.kind === 'date' || value.kind === 'time' || isYear(value)).slice(0, 24);
  if (figure.kind === 'number' && !isYear(figure)) {
    for (const from of points)
      for (const to of points) if (isSpan(figure, from, to)) return `${to.text} − ${from.text}`;
    return undefined;
  }
  const durations = values.filter(lengthOf).slice(0, 24);
  for (const from of points)
    for (const by of durations) {
      if (arrives(figure, from, lengthOf(by))) return `${from.text} + ${inDigits(by)}`;
      if (arrives(figure, from, -lengthOf(by))) return `${from.text} − ${inDigits(by)}`;
    }
  return undefined;
}
