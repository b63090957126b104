import {
  CARDINAL,
  englishFraction,
  englishNumber,
  FRACTION,
  HAN,
  hanNumber,
  ORDINAL,
  OTHER_COUNTS,
} from './number-words';
import { anyOf, END, matchAt, START } from './script';
import { currencyBefore, DAY, MONTH, rateAfter, rateBefore, unitAfter, unitOfKey, YEAR } from './units';
import type { Found } from './value';

const NUMBER = new RegExp(
  [
    '(?<scaled>(?:\\d[\\d,.]{0,12}[百千万萬億亿兆천만억조]{1,2}(?: (?=[\\d,]+[천만억]))?){1,4}(?:\\d[\\d,]{0,4})?)',
    '(?<slash>(?:\\d{1,3} )?[1-7]/[2348](?![\\d/])|\\d{0,3}[½¼¾])',
    "(?<digits>[1-9]\\d{0,2}(?:[ ']\\d{3}){1,4}(?!\\d)(?:[.,]\\d{1,2}(?!\\d))?|\\d{1,3}(?:(?:,\\d{2,3}){0,4},\\d{3}(?!\\d)(?:\\.\\d+)?|(?:\\.\\d{3}){1,4}(?!\\d)(?:,\\d+)?)|\\d+(?:[.,]\\d+)?|(?<![\\w.)])\\.\\d+)",
    `(?<fraction>${FRACTION}|半)`,
    `(?<ordinal>${ORDINAL})`,
    `(?<cardinal>${CARDINAL})`,
    `(?<han>${HAN})`,
    `${START}(?<other>${anyOf(OTHER_COUNTS.keys())})${END}`,
    `${START}(?<article>an?|eine[mnr]?|ein|un[ae]?|uma?|een)(?= )`,
  ].join('|'),
  'g',
);

const SCALES: [RegExp, number][] = [
  [new RegExp(`(?:k| (?:thousand|tausend|mil|mille|tys|тыс|bin|ribu|nghìn))${END}`, 'y'), 1e3],
  [new RegExp(` ?(?:milliard[a-z]*|miliard[io]|billion|bn|mrd\\.?|mld|млрд)${END}`, 'y'), 1e9],
  [
    new RegExp(
      ` ?(?:mill?i[oó]n[a-z]*|mill[oó]n(?:es)?|milh(?:ão|ões)|miljoen|mio\\.?|milyon|juta|triệu|mn|mln|млн)${END}`,
      'y',
    ),
    1e6,
  ],
  [/ trillion/y, 1e12],
  [/ (?:lakhs?|लाख)/y, 1e5],
  [/ (?:crores?|करोड़)/y, 1e7],
];
const MONEY_SCALES: [RegExp, number][] = [...SCALES, [/m\b/y, 1e6], [/b\b/y, 1e9]];
const AND_A_HALF = /[ -]and[ -]a[ -]half|半| et demie?| y medi[oa]| e mei[oa]| e mezz[oa]/y;
const OF_A = /(?: of)? an?(?= )/y;
const NTH = /(?:st|nd|rd|th|er|ème)\b/y;
const POINTER =
  /\b(?:step|passage|source|document|doc|item|option|point|paragraph|section|figure|table|context|excerpt|chunk)s? #?$|\[$/;
const PERIODS = new Map(Object.entries({ daily: DAY, weekly: 7 * DAY, monthly: MONTH, yearly: YEAR, annual: YEAR }));
const PERIOD = new RegExp(`\\b(${anyOf(PERIODS.keys())})(?:ly)?\\b[^.,;\\d]*$`);

type Amount = Pick<Found, 'readings' | 'step' | 'inWords' | 'doubtful'>;

/** A lone separator before three digits may group thousands or mark decimals. */
function numeral(written: string): Amount {
  const digits = written.replace(/[ ']/g, '');
  const parts = digits.split(/[.,]/);
  const last = parts.at(-1) ?? '';
  const whole = Number(parts.join(''));
  if (parts.length === 1 || (parts.length > 2 && !(digits.includes('.') && digits.includes(','))))
    return { readings: [whole], step: 1 };
  const decimal = Number(`${parts.slice(0, -1).join('')}.${last}`);
  if (!/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return { readings: [decimal], step: 10 ** -last.length };
  return { readings: last === '000' ? [whole] : [whole, decimal], step: 1 };
}

function slashed(written: string): number {
  const [bottom = 1, top = 0, whole = 0] = [
    ...(written.replace(/[½¼¾]/, (sign) => ` ${sign.normalize('NFKD')}`).match(/\d+/g) ?? []).map(Number).reverse(),
  ];
  return whole + top / bottom;
}

function amountOf(groups: Record<string, string | undefined>): Amount {
  const { scaled, slash, digits, fraction, ordinal, cardinal, han, other } = groups;
  if (digits) return numeral(digits);
  if (scaled) return { readings: [hanNumber(scaled)] };
  if (slash) return { readings: [slashed(slash)] };
  const spelled = (amount: number, doubtful: boolean) => ({ readings: [amount], inWords: true, doubtful });
  if (fraction) return spelled(fraction === '半' ? 0.5 : englishFraction(fraction), /^(a third|半)$/.test(fraction));
  if (ordinal) return spelled(englishNumber(ordinal), true);
  if (cardinal) return spelled(englishNumber(cardinal), cardinal === 'one' || cardinal === 'zero');
  return spelled(han ? hanNumber(han) : (OTHER_COUNTS.get(other ?? '') ?? 1), true);
}

function applyScale(value: Found, text: string): void {
  for (const [pattern, scale] of value.unit ? MONEY_SCALES : SCALES) {
    const match = matchAt(pattern, text, value.end);
    if (!match) continue;
    value.readings = value.readings.map((amount) => Number((amount * scale).toPrecision(12)));
    value.step = (value.step ?? 1) * scale;
    value.scale = scale;
    value.end += match[0].length;
    return;
  }
}

function applyHalf(value: Found, text: string): void {
  const half = matchAt(AND_A_HALF, text, value.end);
  if (!half) return;
  value.readings = value.readings.map((amount) => amount + 0.5);
  value.end += half[0].length;
  value.doubtful = false;
}

function applyRate(value: Found, text: string): void {
  const period = PERIODS.get(PERIOD.exec(text.slice(Math.max(0, value.start - 40), value.start))?.[1] ?? '');
  const rate = rateAfter(text, value.end) ?? rateBefore(text, value.start);
  value.per = rate?.unit ?? (period ? { dimension: 'duration', size: period } : undefined);
}

function numberAt(match: RegExpExecArray, text: string): Found | undefined {
  const groups = match.groups ?? {};
  const value: Found = { kind: 'number', start: match.index, end: match.index + match[0].length, ...amountOf(groups) };
  if (groups.ordinal) return value;
  const currency = value.inWords ? undefined : currencyBefore(text, value.start);
  if (currency) [value.unit, value.start] = [currency.unit, value.start - currency.length];
  const before = text.slice(Math.max(0, value.start - 14), value.start);
  const sign = /(?<=^|[\s(:=])-$|\bminus (?=$)/.exec(before);
  if (groups.fraction) value.end += unitOfFraction(text, value.end);
  applyHalf(value, text);
  applyScale(value, text);
  const suffix = value.unit ? undefined : unitAfter(text, value.end);
  if (suffix) [value.unit, value.end] = [suffix.unit, value.end + suffix.length];
  else value.end += matchAt(NTH, text, value.end)?.[0].length ?? 0;
  if (suffix) applyHalf(value, text);
  if (sign && (sign[0] === '-' || value.unit?.dimension === 'temperature')) {
    value.start -= sign[0].length;
    value.readings = value.readings.map((amount) => -amount);
  }
  const key = groups.digits && !value.unit ? unitOfKey(text, value.start) : undefined;
  if (key) [value.unit, value.keyUnit] = [key.unit, key.name];
  if (groups.article && (!value.unit || value.unit.size === 1)) return undefined;
  if (!value.unit && POINTER.test(before)) value.doubtful = true;
  // "The two groups" and "the first half" point back at something.
  if (!value.unit && /\b(?:the two|(?:first|second) half)$/.test(before + match[0])) value.doubtful = true;
  if (value.unit && value.inWords && (value.readings[0] !== 1 || groups.cardinal)) value.doubtful = false;
  applyRate(value, text);
  return value.readings.every(Number.isFinite) ? value : undefined;
}

/** The length of " of an" in "a quarter of an hour". */
function unitOfFraction(text: string, index: number): number {
  const length = matchAt(OF_A, text, index)?.[0].length ?? 0;
  return unitAfter(text, index + length) || text.startsWith(' million', index + length) ? length : 0;
}

/** The numbers of a plain text, each with its unit. */
export function numbersIn(text: string): Found[] {
  const found: Found[] = [];
  for (let match = matchAt(NUMBER, text, 0); match;) {
    const value = numberAt(match, text);
    if (value) found.push({ ...value, start: Math.max(value.start, found.at(-1)?.end ?? 0) });
    match = matchAt(NUMBER, text, value?.end ?? match.index + match[0].length);
  }
  return found;
}
