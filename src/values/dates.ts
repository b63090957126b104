import { range } from '../core/lists';
import { englishNumber, ORDINAL } from './number-words';
import { form, type Meaning } from './patterns';
import { anyOf, END, lazy, LOCALES, plain, START } from './script';
import type { Day } from './value';

const months = lazy(() => {
  const names = new Map([['sept', 9]]);
  const styles: Intl.DateTimeFormatOptions[] = [{ month: 'long' }, { month: 'long', day: 'numeric' }];
  for (const locale of LOCALES)
    for (const style of locale === 'en' ? [...styles, { month: 'short' } as const] : styles) {
      const format = new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' });
      for (const month of range(12)) {
        const name = format.formatToParts(Date.UTC(2001, month, 15)).find((part) => part.type === 'month')?.value;
        if (name && !/\d|月/.test(name)) names.set(plain(name), month + 1);
      }
    }
  return names;
});

type Written = Record<string, string | undefined>;

function dayOf({ year, month = '', day }: Written): Day {
  return {
    year: year ? Number(year.length === 2 ? `20${year}` : year) : undefined,
    month: months().get(month) ?? Number(month),
    day: day ? (/^\d/.test(day) ? parseInt(day) : englishNumber(day)) : undefined,
  };
}

function date(...readings: Written[]): Meaning | undefined {
  const days = readings.map(dayOf).filter(({ month, day = 1 }) => month >= 1 && month <= 12 && day >= 1 && day <= 31);
  return days.length ? { kind: 'date', readings: [], days } : undefined;
}

const eitherOrder = ({ year, first, second }: Written) =>
  date({ year, day: first, month: second }, { year, day: second, month: first });

export const dateForms = lazy(() => {
  const month = `(?<month>${anyOf(months().keys())})${END}`;
  const day = `(?<day>\\d{1,2}(?:st|nd|rd|th|er|°)?|${ORDINAL})`;
  const year = '(?<year>(?:1[5-9]|2[01])\\d\\d)(?!\\d)';
  const andYear = `(?:\\.?,? (?:de |of )?${year})?`;
  const alone = '(?<![\\w$€£]|\\d[.,:/])';
  return [
    form(`${alone}${year}[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)(?!\\d)(?:t(?=\\d))?`, date),
    form(`${alone}(?<first>\\d\\d?)[-/.](?<second>\\d\\d?)[-/.]${year}`, eitherOrder),
    form(`${alone}(?<first>\\d\\d?)/(?<second>\\d\\d?)/(?<year>\\d\\d)(?!\\d)`, eitherOrder),
    form(`(?:${year} ?[年년] ?)?(?<!\\d)(?<month>\\d\\d?) ?[月월](?: ?(?<day>\\d\\d?) ?[日号일])?`, date),
    form(`${alone}${day}\\.?(?: of | de |[ -])?${month}(?! \\d\\d?(?![\\d:.]| ?[ap]m))${andYear}`, (written) =>
      date(written),
    ),
    form(`${START}${month}\\.? (?:the )?${day}(?!\\w|[.,:]\\d)${andYear}`, date),
    form(`${START}${month},? (?:de |of )?${year}`, date),
  ];
});

/** A part that either leaves out is no disagreement. */
export const sameDay = (a: Day, b: Day): boolean =>
  a.month === b.month && (!a.day || !b.day || a.day === b.day) && (!a.year || !b.year || a.year === b.year);
