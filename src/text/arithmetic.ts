const NUMBER = String.raw`[$€£]?(\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,6})?)`;
const SUM = new RegExp(
  String.raw`(?<![\d.,])(?<![-+×*/÷x] ?|(?:plus|minus|times) )${NUMBER} ?(\+|plus|-|minus|[×*x]|times|[/÷]|divided by|% of) ?${NUMBER} ?(?:=|equals|is|makes) ?${NUMBER}(?![\d%]| ?[-+×*/])`,
  'g',
);

function result(a: number, operator: string, b: number): number {
  if (/\+|plus/.test(operator)) return a + b;
  if (/-|minus/.test(operator)) return a - b;
  if (operator === '% of') return (a * b) / 100;
  return /[×*x]|times/.test(operator) ? a * b : a / b;
}

/** Whether a sentence spells out a calculation, such as "20% of 50 is 15", that is off by more than rounding. */
export function hasWrongSum(sentence: string): boolean {
  return [...sentence.matchAll(SUM)].some(([, a = '', operator = '', b = '', stated = '']) => {
    const value = (digits: string): number => Number(digits.replaceAll(',', ''));
    const lastPlace = 10 ** -(stated.split('.')[1]?.length ?? 0);
    return Math.abs(result(value(a), operator, value(b)) - value(stated)) >= lastPlace;
  });
}
