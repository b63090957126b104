// Finds when each row happened, and cuts time into hours, days or weeks.
import { at, share } from '../../core/lists';
import { extraColumns, extraText, type Preview } from '../../core/sample';
import { areTimes, isClock } from '../../text/timestamps';

export const UNITS = { hour: 3_600_000, day: 86_400_000, week: 604_800_000 };
export type Unit = keyof typeof UNITS;

/** 1970 began on a Thursday. */
const FIRST_MONDAY = 4 * UNITS.day;
const ROWS_READ = 200;
const TIME_NAME =
  /(?:^| )(?:time|timestamp|date|datetime|ts|day|hour|week|created|when|epoch|datum|zeit\w*|fecha|hora|heure|horodatage|tijd\w*)(?: |$)| at$|时间|時間|日時|日期|日付|날짜|시간/;
/** Of a time that is not when the row happened. */
const OTHER_TIME = /updated|modified|birth|expir|due|signup|joined|\bend/;

const inWords = (column: string): string =>
  column
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim()
    .toLowerCase();

export const isAboutTime = (column: string): boolean => TIME_NAME.test(inWords(column));

const spreadOf = (previews: readonly Preview[], column: string): string[] =>
  previews.flatMap((preview, row) =>
    row % Math.ceil(previews.length / ROWS_READ) ? [] : extraText(preview, column) || [],
  );

/** The likeliest first. Bare numbers are times only under a name that says so. */
export function timeColumns(previews: readonly Preview[]): string[] {
  const found = extraColumns(previews).flatMap((column) => {
    const texts = spreadOf(previews, column);
    const isNamed = isAboutTime(column);
    if (!areTimes(texts) || (!isNamed && texts.every((text) => Number.isFinite(Number(text))))) return [];
    const hasClock = share(texts, (text) => text.length > 10);
    return { column, rank: 2 * Number(isNamed) - 4 * Number(OTHER_TIME.test(inWords(column))) + Math.round(hasClock) };
  });
  return found.sort((a, b) => b.rank - a.rank).map(({ column }) => column);
}

/** Each row's time as it is written. A date is joined to any column of clock times. */
export function writtenTimes(previews: readonly Preview[], column: string): string[] {
  const clock = extraColumns(previews).find(
    (other) => isAboutTime(other) && share(spreadOf(previews, other), isClock) > 0.8,
  );
  return previews.map((preview) => {
    const date = extraText(preview, column);
    return clock && /^[^:]*\D[^:]*$/.test(date) ? `${date} ${extraText(preview, clock)}` : date;
  });
}

export function startOf(time: number, unit: Unit): number {
  const origin = unit === 'week' ? FIRST_MONDAY : 0;
  return Math.floor((time - origin) / UNITS[unit]) * UNITS[unit] + origin;
}

/** More than a chart can draw. */
const MOST_PERIODS = 800;

/** The units that can be drawn, and the one that suits. */
export function unitsFor(times: readonly number[]): { units: Unit[]; usual: Unit } {
  const periods = (unit: Unit): number => new Set(times.map((time) => startOf(time, unit))).size;
  const [hours, days] = [periods('hour'), periods('day')];
  const units: Unit[] = [
    ...(hours <= MOST_PERIODS && hours > days ? (['hour'] as const) : []),
    ...(days <= MOST_PERIODS ? (['day'] as const) : []),
    'week',
  ];
  return { units, usual: days > 90 ? 'week' : days > 1 ? 'day' : at(units, 0) };
}

export function periodName(start: number, unit: Unit): string {
  const date = new Date(start);
  const day = date.toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
  return { hour: `${day}, ${date.toISOString().slice(11, 16)}`, day, week: `Week of ${day}` }[unit];
}
