import { at, sum } from '../../core/lists';

const digitsOf = (text: string): number[] => Array.from(text.replace(/\D/g, ''), Number);
const weighted = (digits: number[], weightOf: (index: number) => number): number =>
  sum(digits.map((digit, index) => digit * weightOf(index)));
const remainder = (digits: string, divisor: bigint): number => Number(BigInt(digits) % divisor);

export const passesLuhn = (text: string): boolean =>
  sum(
    digitsOf(text)
      .reverse()
      .map((digit, index) => (index % 2 ? 2 * digit - 9 * Number(digit > 4) : digit)),
  ) %
    10 ===
  0;

export function isIban(text: string): boolean {
  const compact = text.replace(/[\s-]/g, '');
  const digits = (compact.slice(4) + compact.slice(0, 4)).replace(/[a-z]/gi, (letter) => String(parseInt(letter, 36)));
  return compact.length >= 15 && remainder(digits, 97n) === 1;
}

export function isSpanishId(text: string): boolean {
  const number = text
    .slice(0, -1)
    .replace(/^[XYZ]/, (letter) => String('XYZ'.indexOf(letter)))
    .replace(/\D/g, '');
  return 'TRWAGMYFPDXBNJZSQVHLCKE'.charAt(Number(number) % 23) === text.slice(-1);
}

export const isChineseId = (text: string): boolean =>
  '10X98765432'.charAt(weighted(digitsOf(text.slice(0, 17)), (index) => 2 ** (17 - index) % 11) % 11) ===
  text.slice(-1).toUpperCase();

export function isBrazilianId(text: string): boolean {
  const digits = digitsOf(text);
  return [9, 10].every(
    (length) =>
      ((10 * weighted(digits.slice(0, length), (index) => length + 1 - index)) % 11) % 10 === at(digits, length),
  );
}

export function isFrenchId(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  return 97 - remainder(digits.slice(0, 13), 97n) === Number(digits.slice(13));
}
