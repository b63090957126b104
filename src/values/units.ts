import { anyOf, END, lazy, LOCALES, matchAt, plain, START } from './script';
import type { Unit } from './value';

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;
export const YEAR = 365 * DAY;
export const MONTH = YEAR / 12;

/** By dimension: the name `Intl` knows (if any), the size, and spellings that `Intl` lacks. */
const MEASURES: Record<string, [string, number, string?][]> = {
  duration: [
    ['millisecond', 0.001],
    ['second', 1, 'secs'],
    ['minute', MINUTE, 'mins'],
    ['hour', HOUR, 'h,hrs,个小时'],
    ['day', DAY, 'tagen,日間'],
    ['week', WEEK, '个星期'],
    ['', 2 * WEEK, 'fortnight,fortnights'],
    ['month', MONTH, 'mo,monaten,ヶ月,カ月,ヵ月'],
    ['', 3 * MONTH, 'quarter,quarters'],
    ['year', YEAR, 'jahren,annum,年間'],
    ['', 10 * YEAR, 'decade,decades'],
    ['', 100 * YEAR, 'century,centuries'],
    ['', 1000 * YEAR, 'millennium,millennia'],
  ],
  length: [
    ['millimeter', 0.001, 'millimetre,millimetres'],
    ['centimeter', 0.01, 'centimetre,centimetres'],
    ['meter', 1, 'metre,metres,metern'],
    ['kilometer', 1000, 'kilometre,kilometres'],
    ['inch', 0.0254],
    ['foot', 0.3048],
    ['yard', 0.9144],
    ['mile', 1609.344],
  ],
  area: [
    ['', 1, 'm²,m2,sqm,square metre,square metres,square meter,square meters'],
    ['', 1e6, 'km²,km2,sq km,square kilometres,square kilometers'],
    ['', 0.09290304, 'sq ft,square foot,square feet'],
  ],
  mass: [
    ['', 1e-6, 'mcg,µg,microgram,micrograms'],
    ['', 0.001, 'mg,milligram,milligrams'],
    ['gram', 1],
    ['kilogram', 1000, 'kilo,kilos,公斤,キロ'],
    ['', 1e6, 'tonne,tonnes'],
    ['ounce', 28.349523],
    ['', 453.59237, 'lb,lbs'],
  ],
  volume: [
    ['milliliter', 0.001, 'millilitre,millilitres'],
    ['', 0.01, 'cl'],
    ['liter', 1, 'l,litre,litres'],
    ['gallon', 3.785412],
  ],
  data: [
    ['kilobyte', 1e3],
    ['megabyte', 1e6],
    ['gigabyte', 1e9],
    ['terabyte', 1e12],
  ],
  temperature: [
    ['celsius', 1, '°c,° c,℃,degrees c,celsius'],
    ['fahrenheit', 5 / 9, '°f,° f,℉,degrees f,fahrenheit'],
  ],
  percent: [
    ['percent', 1, '%,pct,per cent,percentage point,percentage points,pour cent,por ciento,por cento,per cento,प्रतिशत'],
    ['', 10, '割'],
  ],
};

/** A longer name is a kind of the one that it begins with: "$5" does not say whose dollar it is, but a peso is no dollar. */
const CURRENCIES: Record<string, string> = {
  $: '$',
  '$ dollar': 'dollar,dollars,dólares,ドル,달러',
  '$ dollar us': 'us$,usd,us dollar,us dollars,u.s. dollars,美元',
  '$ dollar canada': 'c$,cad,canadian dollar,canadian dollars',
  '$ dollar australia': 'a$,aud,australian dollar,australian dollars',
  '$ dollar new zealand': 'nz$,nzd,new zealand dollars',
  '$ peso': 'mxn,peso,pesos',
  '$ real': 'r$,brl,reais',
  '€': '€,eur,euro,euros,евро,欧元,ユーロ',
  '£': '£,gbp,pound,pounds,quid',
  '¥': '¥',
  '¥ yen': 'jpy,yen,円,日元',
  '¥ yuan': 'cny,rmb,yuan,元',
  '₩': '₩,krw,원',
  '₹': '₹,inr,rs,rupees,रुपये',
  '₽': '₽,rub,руб,рубля,рублей',
  '₺': '₺,tl,lira',
  zł: 'zł,pln,złotych,złote',
  rp: 'rp,idr,rupiah',
  chf: 'chf,francs,swiss francs,franken',
  kr: 'kr,kronor,kroner',
  'kr sweden': 'sek',
  'kr norway': 'nok',
  'kr denmark': 'dkk',
};

const WORKING_DAYS =
  'business day,business days,working day,working days,werktage,werktagen,arbeitstage,arbeitstagen,días hábiles,días laborables,jours ouvrés,jours ouvrables,dias úteis,giorni lavorativi,werkdagen,个工作日,営業日,영업일';

/** Short forms that are more often words. */
const WORDS = new Set('in,a,an,on,as,to,st,t,j,d,u,w,y,us,pi,po,at,de,m.,с,г.,pie,pies,tag,ons,mil,dag,sa'.split(','));

function namesOf(unit: string): string[] {
  return LOCALES.flatMap((locale) =>
    (locale === 'en' || locale === 'ru' ? (['long', 'short'] as const) : (['long'] as const)).flatMap((unitDisplay) => {
      const format = new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay });
      return [1, 2, 5].map((count) => plain(format.format(count)).replace(/\d/, '').trim());
    }),
  );
}

const table = lazy(() => {
  const units = new Map<string, Unit>();
  const name = (names: string[], unit: Unit) => {
    for (const word of names) if (word && !WORDS.has(word) && !units.has(word)) units.set(word, unit);
  };
  for (const [currency, names] of Object.entries(CURRENCIES))
    name(names.split(','), { dimension: 'money', size: 1, variety: currency });
  const prefixes = [...units.keys()].filter((word) => /^[a-z]{3}$|^r[sp]$|[$€£¥₩₹₽₺]/.test(word));
  name(['p', 'pence'], { dimension: 'money', size: 0.01, variety: '£' });
  name(['¢', 'cent', 'cents', 'centimes', 'céntimos', 'centavos', 'centesimi'], { dimension: 'money', size: 0.01 });
  name(WORKING_DAYS.split(','), { dimension: 'duration', size: DAY, variety: 'working' });
  name(['calendar day', 'calendar days'], { dimension: 'duration', size: DAY, variety: 'calendar' });
  for (const [dimension, rows] of Object.entries(MEASURES))
    for (const [known, size, more = ''] of rows)
      name([...(known ? namesOf(known) : []), ...more.split(',')], {
        dimension,
        size,
        ...(dimension === 'duration' && size > DAY && { variety: 'calendar' }),
        ...(known === 'fahrenheit' && { zero: 32 }),
      });
  const names = anyOf(units.keys());
  return {
    units,
    after: new RegExp(
      `(?:[ -]| d'| (?:de|more|free|full|whole|extra|further) )?(${names})${END}(?!(?<=[$€£])\\d)`,
      'y',
    ),
    before: new RegExp(`${START}(${anyOf(prefixes)}) ?$`),
    label: new RegExp(`\\bper (?:1 ?)?(${names})${END}[a-z ]{0,12}: ?$`),
    rate: new RegExp(`(?:[a-z ]{0,24}? (?:a|an|per|each|every|pro|par|por|al|im|am) | ?/ ?)(${names})${END}`, 'y'),
  };
});

interface Named {
  unit: Unit;
  length: number;
}

function named(match: RegExpExecArray | null): Named | undefined {
  const unit = match && table().units.get(match[1] ?? '');
  return unit ? { unit, length: match[0].length } : undefined;
}

export const unitAfter = (text: string, index: number) => named(matchAt(table().after, text, index));
export const rateAfter = (text: string, index: number) => named(matchAt(table().rate, text, index));
/** The unit in a label such as "Price per minute:". */
export const rateBefore = (text: string, index: number) =>
  named(table().label.exec(text.slice(Math.max(0, index - 32), index)));
export const currencyBefore = (text: string, index: number) =>
  named(table().before.exec(text.slice(Math.max(0, index - 6), index)));

/** The unit that a JSON key, or its parent's, ends in: `"length_cm": 40`, `max days: 31`. */
export function unitOfKey(text: string, index: number): { unit: Unit; name: string } | undefined {
  const before = text.slice(Math.max(0, index - 80), index);
  const name = /(?:_|(?<=[a-z])(?<!\b(?:per|of|in|an?)) )([a-z]+)["']?: ?(?:\{[^{}]*: ?)?$/.exec(before)?.[1] ?? '';
  // "min" is as often a minimum, and "m" millions.
  const unit = /^(?:min|m|s|p|day|week|month|year|quarter|hour)$/.test(name) ? undefined : table().units.get(name);
  return unit && { unit, name };
}

export function comparable({ dimension, variety: own = '' }: Unit, { variety = '', ...other }: Unit): boolean {
  return dimension === other.dimension && (own.startsWith(variety) || variety.startsWith(own));
}

export const inBase = (amount: number, unit?: Unit): number => (amount - (unit?.zero ?? 0)) * (unit?.size ?? 1);

/** How many of the shorter period the calendar counts in the longer: 52 weeks to a year, 30 days to a month. */
export function periodsIn(longer: number, shorter: number): number {
  return longer >= MONTH && shorter < MONTH && longer % YEAR !== 0 && shorter < WEEK
    ? ((longer / MONTH) * 30 * DAY) / shorter
    : Math.round(longer / shorter);
}
