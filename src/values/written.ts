import { plain } from './script';
import { unitAfter } from './units';
import type { Value } from './value';

export const withUnit = ({ text, keyUnit }: Value): string => (keyUnit ? `${text} ${keyUnit}` : text);

/** A value as a sum shows it: "3 days" for "three days", "50%" for "half". */
export function inDigits(value: Value): string {
  const { text, inWords, unit } = value;
  const [amount = 0] = value.readings;
  if (!inWords) return withUnit(value);
  const digits = (number: number) => number.toLocaleString('en', { maximumFractionDigits: 2 });
  if (!unit) return amount > 0 && amount < 1 ? `${digits(amount * 100)}%` : digits(amount);
  const folded = plain(text);
  for (let index = 1; index < text.length; index++) {
    const named = /^[a-z]{2}/.test(folded.slice(index - 1)) ? undefined : unitAfter(folded, index);
    if (named?.unit === unit) return digits(amount) + text.slice(index, index + named.length);
  }
  return text;
}
