import { CODE_FORMS } from './codes';
import { dateForms } from './dates';
import { numbersIn } from './numbers';
import { take } from './patterns';
import { plain } from './script';
import { TIME_FORMS } from './times';
import { inBase } from './units';
import type { Found, Value } from './value';

export { sameValue } from './compare';
export type { Value } from './value';

const RANGE = /^\.?(?: ?[-–—~〜] ?| (?:to|or|and|bis|und|à|au|et|a|al|y|e|tot|до) |[到至])$/;

const isBare = (value: Found) => value.kind === 'number' && !value.unit && value.readings.length > 0;

/** What one end of a range says holds for the other: "3–5 days", "$5–10", "9–5 pm", "3–5 March". */
function shareAcross(from: Found, to: Found, isDash: boolean): void {
  const [low = 0] = from.readings;
  const [high = 0] = to.readings;
  if (isDash && isBare(to) && from.unit?.dimension === 'money' && high > low) to.unit = from.unit;
  if (isBare(to) && from.kind === 'date' && high <= 31 && high > (from.days?.[0]?.day ?? 31))
    Object.assign(to, { kind: 'date', readings: [], days: from.days?.map((day) => ({ ...day, day: high })) });
  if (from.kind !== 'number' || from.doubtful) return;
  const scale = to.scale ?? 1;
  if (!from.scale && scale > 1 && low * scale <= high * 5) Object.assign(from, { readings: [low * scale, low], scale });
  if (!isBare(from)) return;
  if (to.kind === 'number' && low < high) Object.assign(from, { unit: to.unit, per: to.per });
  if (to.kind === 'date' && low < (to.days?.[0]?.day ?? 0))
    Object.assign(from, { kind: 'date', readings: [], days: to.days?.map((day) => ({ ...day, day: low })) });
  if (to.kind === 'time' && Number.isInteger(low) && low >= 0 && low <= 24) {
    const later = (low + 12) * 60;
    Object.assign(from, { kind: 'time', readings: [later < high ? later : low * 60] });
  }
}

/** "1 hour 30 minutes" and "5 ft 4 inches" are one value each. */
function isRemainder(whole: Found, part: Found, gap: string): boolean {
  if (!whole.unit || !part.unit || whole.unit.dimension !== part.unit.dimension || whole.doubtful) return false;
  return (
    /^(?: | and )?$/.test(gap) &&
    part.unit.size < whole.unit.size &&
    inBase(part.readings[0] ?? 0, part.unit) < whole.unit.size
  );
}

/** Every number, amount, date, time and code in `text`, in order. */
export function valuesIn(text: string): Value[] {
  const folded = plain(text);
  const { found, rest } = take(folded, [...dateForms(), ...TIME_FORMS, ...CODE_FORMS]);
  const values: Found[] = [];
  for (const value of [...found, ...numbersIn(rest)].sort((a, b) => a.start - b.start)) {
    const last = values.at(-1);
    const gap = last ? folded.slice(last.end, value.start) : '';
    if (last && value.unit && isRemainder(last, value, gap)) {
      const amount = inBase(last.readings[0] ?? 0, last.unit) / value.unit.size + (value.readings[0] ?? 0);
      Object.assign(last, { end: value.end, unit: value.unit, readings: [amount] });
      continue;
    }
    if (last && RANGE.test(gap)) shareAcross(last, value, !/[a-z]/.test(gap));
    values.push(value);
  }
  return values.map((value) => ({ ...value, text: text.slice(value.start, value.end) }));
}
