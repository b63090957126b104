import { form, type Meaning } from './patterns';
import { currencyBefore } from './units';

const code = (written: string): Meaning => ({ kind: 'code', readings: [], code: written.replace(/[^a-z\d]/g, '') });

function phone({ written = '' }): Meaning | undefined {
  const digits = written.replace(/\D/g, '').length;
  const isAmount = /^[1-9]\d{0,2}(?:[ .]\d{3})+$|^\d+\.\d+$|^\d{4}-\d{4}$|^\d+00-\d+0$/.test(written);
  const isDialled = /^[+(0]/.test(written) || /^[\d-]+$/.test(written) || /^\d{3}[ .]\d{3}[ .]\d{4}$/.test(written);
  return digits >= 7 && isDialled && !isAmount ? code(written) : undefined;
}

function reference({ written = '' }): Meaning | undefined {
  const firstDigit = written.search(/\d/);
  const isProse = /^(?:under|over|top|mid|pre|post|sub|[a-z]{5,})-\d{1,4}s?(?:$|-[a-z])|^x\d+$/.test(written);
  return firstDigit < 0 || isProse || currencyBefore(written, firstDigit)?.length === firstDigit
    ? undefined
    : code(written);
}

export const CODE_FORMS = [
  form(
    '(?<![\\da-zà-ÿ])(?<!\\d-)(?<written>[a-z]{1,12}-?\\d[a-z\\d]{0,30}(?:[-.][a-z]{0,4}\\d[a-z\\d]{0,12}){0,6})',
    reference,
  ),
  form(
    '(?<![\\d.,$€£])(?<written>(?:\\+\\d{1,3}[ -]?)?(?:\\(\\d{1,5}\\) ?)?\\d{1,5}(?:[ .-]\\d{2,8}){1,5})(?!\\d)',
    phone,
  ),
  form(
    '(?<![\\d.,])(?<written>\\d{1,3}(?:\\.\\d{1,2}){2}(?:\\.\\d+)?|\\+\\d{9,15}|0\\d{4,20})(?!\\d)',
    ({ written = '' }) => code(written),
  ),
  form('(?<!\\d)(?<written>24/7)(?!\\d)', () => ({ ...code('247'), doubtful: true })),
];

/** A phone number is the same with or without its country code. */
export function sameCode(a: string, b: string): boolean {
  const [short = '', long = ''] = [a, b].map((digits) => digits.replace(/^0+/, '')).sort((x, y) => x.length - y.length);
  return a === b || (/^\d{7,}$/.test(short) && long.endsWith(short) && long.length - short.length <= 3);
}
