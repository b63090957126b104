import { at } from '../core/lists';
import { equal } from './compare';
import type { Value } from './value';
import { inDigits } from './written';

const OPERATORS: [RegExp, string][] = [
  [/^(?:[×x*]|times|multiplied by)$/, '×'],
  [/^(?:[÷/]|divided by)$/, '÷'],
  [/^(?:\+|plus)$/, '+'],
  [/^(?:[-−–]|minus|less)$/, '−'],
];
const EQUALS = /^(?:[a-z]+ )?(?:=|≈|is|equals|makes|gives|comes to)(?: about)?$/;

export interface SpelledSum {
  /** The left side. */
  working: string;
  /** The true result, written like the claim's. */
  result: string;
  right: boolean;
  operands: Value[];
}

const isPercent = (value: Value) => value.unit?.dimension === 'percent';
const amountOf = ({ readings: [amount = 0], unit }: Value) => amount * (unit?.dimension === 'money' ? unit.size : 1);

function operatorOf(gap: string, left: Value): string | undefined {
  if (gap === 'of' && isPercent(left)) return '×';
  const sign = gap.replace(/^[a-z]+ (?=[×*+÷]$)/, '');
  return OPERATORS.find(([pattern]) => pattern.test(sign))?.[1];
}

function evaluate(operands: Value[], operators: string[]): number {
  const allPercent = operands.every(isPercent);
  let [total, term] = [0, 0];
  operands.forEach((operand, index) => {
    const operator = operators[index - 1] ?? '+';
    const share = isPercent(operand) && !allPercent;
    const amount = amountOf(operand) / (share ? 100 : 1);
    if (operator === '×') term *= amount;
    else if (operator === '÷') term /= amount;
    else {
      total += term;
      const ofTotal = share && index > 0 && operators[index] !== '×';
      term = (operator === '+' ? 1 : -1) * amount * (ofTotal ? total : 1);
    }
  });
  return total + term;
}

/** The sum that the claim writes out before `values[index]`, if it does. */
export function spelledSum(claim: string, values: readonly Value[], index: number): SpelledSum | undefined {
  const gapBefore = (place: number) => claim.slice(at(values, place - 1).end, at(values, place).start);
  const result = at(values, index);
  if (index < 2 || !EQUALS.test(gapBefore(index).trim())) return undefined;
  const operators: string[] = [];
  let first = index - 1;
  for (; first > 0; first--) {
    const gap = gapBefore(first);
    // "3–5 is" is a range.
    const operator = /^[-–]$/.test(gap) ? undefined : operatorOf(gap.trim(), at(values, first - 1));
    if (!operator) break;
    operators.unshift(operator);
  }
  const operands = values.slice(first, index);
  const all = [...operands, result];
  const isPart = first > 0 && /[+×*÷−]/.test(gapBefore(first));
  const continues = index + 1 < values.length && operatorOf(gapBefore(index + 1).trim(), result);
  const sizes = new Set(
    all.flatMap(({ unit }) => (unit && !['money', 'percent'].includes(unit.dimension) ? [unit.size] : [])),
  );
  if (!operators.length || isPart || continues || sizes.size > 1 || all.some(({ kind }) => kind !== 'number'))
    return undefined;
  const scale = isPercent(result) && !operands.some(isPercent) ? 100 : 1;
  const amount = (evaluate(operands, operators) * scale) / (result.unit?.dimension === 'money' ? result.unit.size : 1);
  if (!Number.isFinite(amount)) return undefined;
  const shown = String(Number(amount.toFixed(2)));
  const numeral = /\d(?:[\d.,]*\d)?/;
  return {
    operands,
    working: operands
      .map(inDigits)
      .map((text, place) => (place ? ` ${at(operators, place - 1)} ${text}` : text))
      .join(''),
    result: numeral.test(result.text) && (result.step ?? 1) <= 1 ? result.text.replace(numeral, shown) : shown,
    right: result.readings.some(
      (stated) => equal(stated, amount) || Math.abs(stated - amount) <= (result.step ?? 1) / 2 + 1e-9,
    ),
  };
}
