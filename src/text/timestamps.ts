// Reads a column of times, as logs, databases and spreadsheets write them.
import { at, range, share } from '../core/lists';

/** A date whose day and month may be either way round has both readings. */
interface Stamp {
  dayFirst: number;
  monthFirst: number;
  /** Milliseconds ahead of UTC, where the text says. */
  offset?: number;
}

const [MINUTE, DAY] = [60_000, 86_400_000];
/** The day of a spreadsheet's calendar on which 1970 began. */
const SERIAL_1970 = 25_569;
const MONTH_LANGUAGES = 'en de fr es it pt nl sv da pl tr ru'.split(' ');
const ZONE_HOURS: Record<string, number> = {
  ...{ z: 0, utc: 0, gmt: 0, bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, jst: 9, kst: 9, aest: 10, aedt: 11 },
  ...{ est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
};
const CLOCK =
  /(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([ap])\.?m\b\.?)?(?: ?([a-z]{1,4})(?![\p{L}]))?(?: ?([+-])(\d\d?):?(\d\d)?(?!\d))?/u;

let months: Map<string, number> | undefined;

function monthNames(): Map<string, number> {
  const names = new Map([['sept', 9]]);
  for (const language of MONTH_LANGUAGES.toReversed())
    for (const month of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, { month, day: 'numeric', timeZone: 'UTC' });
      for (const index of range(12)) {
        const name = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === 'month')?.value;
        names.set(name?.toLowerCase().replace('.', '') ?? '', index + 1);
      }
    }
  return names;
}

function dayOf(year: number, month: number, day: number): number {
  const time = Date.UTC(year < 100 ? 2000 + year : year, month - 1, day);
  const isSound = month >= 1 && month <= 12 && new Date(time).getUTCDate() === day;
  return isSound && (year < 100 || (year >= 1990 && year < 2100)) ? time : NaN;
}

/** A count since 1970, whose size tells its unit, or a spreadsheet's count of days. */
function fromCount(count: number): Stamp | undefined {
  const isSerial = count < 1e5;
  const time = isSerial
    ? Math.round((count - SERIAL_1970) * DAY)
    : count / (count > 1e17 ? 1e6 : count > 1e14 ? 1e3 : count > 1e11 ? 1 : 1e-3);
  if (time < Date.UTC(2000, 0) || time > Date.UTC(2100, 0)) return undefined;
  return { dayFirst: time, monthFirst: time, ...(!isSerial && { offset: 0 }) };
}

function daysIn(date: string): [dayFirst: number, monthFirst: number] | undefined {
  months ??= monthNames();
  // A weekday may be spelt as a month is, and comes before it.
  const named = date.match(/\p{L}{3,}/gu)?.findLast((word) => months?.has(word));
  const parts = date.match(/\d+/g) ?? [];
  if (parts.length !== (named ? 2 : 3)) return undefined;
  const [a = 0, b = 0, c = 0] = parts.map(Number);
  const isYearFirst = at(parts, 0).length === 4;
  if (!isYearFirst && ![2, 4].includes(at(parts, parts.length - 1).length)) return undefined;
  if (!named && !isYearFirst) return [dayOf(c, b, a), /\d\.\s?\d/.test(date) ? NaN : dayOf(c, a, b)];
  const month = months.get(named ?? '') ?? b;
  const day = isYearFirst ? dayOf(a, month, named ? b : c) : dayOf(b, month, a);
  return [day, day];
}

const COMPACT = /^(20\d\d)([01]\d)([0-3]\d)(?:[t _-]?(\d\d)(\d\d)(?:\d\d(?:[.,]\d+)?)?(z|[+-][\d:]+)?)?$/;
/** After a date, a clock may be parted by dots, dashes or words, or be an hour alone. */
const LOOSE_CLOCK =
  /^(.*?\d.{4,}?(?:\d[t_]|[\d,日일] |\d日|\b(?:at|um) |à ))([012]?\d)(?:(?:[.h-]|[時时点시] ?)([0-5]\d)(?:[.-][0-5]\d(?:[.,-]\d+)?|[分분](?: ?\d+[秒초])?)?|(?= ?[ap]\.?m\b)|(?<=\dt\d\d))(?![\d:./])/;

const withColon = (text: string): string =>
  text.replace(LOOSE_CLOCK, (_, date, hour, minute = '00') => `${date} ${hour}:${minute}`);

function stampOf(written: string): Stamp | undefined {
  if (written.length > 200) return undefined;
  const text = written
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/^\/date\((\d+)[+\d-]*\)\/$/, '$1')
    .replace(COMPACT, (_, y, m, d, h = 0, min = '00', zone = '') => `${y}-${m}-${d} ${h}:${min}${zone}`);
  if (/^\d+(?:[.,]\d+)?(?:e\+?\d+)?$/.test(text)) return fromCount(Number(text.replace(',', '.')));
  if (text.length > 80) return undefined;
  // Apache joins the year to the hour by a colon.
  const spaced = (text.includes(':') ? text : withColon(text))
    .replace(/(\d{4}):(?=\d\d:)/, '$1 ')
    .replace(/[([].*[)\]]$/, (aside) => (/\d/.test(aside) ? aside : ''));
  const [clock = '', hour = '0', minute = '0', second = '0', half, zone = '', sign, zoneHour, zoneMinute = '0'] =
    CLOCK.exec(spaced) ?? [];
  const isZone = Object.hasOwn(ZONE_HOURS, zone);
  const days = daysIn(spaced.replace(clock, isZone ? ' ' : ` ${zone} `));
  if (!days || days.every(Number.isNaN) || Number(hour) > 24) return undefined;
  const noon = half ?? (/오후|下午|午後/.test(text) ? 'p' : /오전|上午|午前/.test(text) ? 'a' : undefined);
  const hours = noon ? (Number(hour) % 12) + (noon === 'p' ? 12 : 0) : Number(hour);
  const ahead = sign ? Number(`${sign}1`) * (60 * Number(zoneHour) + Number(zoneMinute)) : undefined;
  const minutesAhead = ahead ?? (isZone ? 60 * (ZONE_HOURS[zone] ?? 0) : undefined);
  const sinceMidnight = (60 * hours + Number(minute) - (minutesAhead ?? 0)) * MINUTE + 1000 * Number(second);
  const offset = minutesAhead === undefined ? undefined : minutesAhead * MINUTE;
  return { dayFirst: days[0] + sinceMidnight, monthFirst: days[1] + sinceMidnight, offset };
}

export const areTimes = (texts: readonly string[]): boolean => share(texts, (text) => !!stampOf(text)) >= 0.8;

export const isClock = (text: string): boolean => /^\d\d?:\d\d[^/]{0,16}$/.test(text) && !stampOf(text);

function widthOf(times: readonly number[]): number {
  const sorted = Float64Array.from(times.filter(Number.isFinite)).sort();
  return (sorted.at(-1) ?? 0) - (sorted[0] ?? 0);
}

/**
 * Each text's time on the clock of the first that names a zone, as milliseconds to be read in UTC; NaN where there is none.
 * Day and month are in the order that reads more of the texts, or else keeps them closer together.
 */
export function readTimes(texts: readonly string[]): number[] {
  const stamps = texts.map(stampOf);
  const home = stamps.find((stamp) => stamp?.offset !== undefined)?.offset ?? 0;
  const [dayFirst, monthFirst] = (['dayFirst', 'monthFirst'] as const).map((order) =>
    stamps.map((stamp) => (stamp ? stamp[order] + (stamp.offset === undefined ? 0 : home) : NaN)),
  ) as [number[], number[]];
  const lead = share(monthFirst, Number.isFinite) - share(dayFirst, Number.isFinite);
  return (lead || widthOf(dayFirst) - widthOf(monthFirst)) > 0 ? monthFirst : dayFirst;
}
