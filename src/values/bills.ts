import { applyPercent, multiply, type Emit, type Term } from './terms';
import { comparable } from './units';

const MOST_PRICES = 10;
const MOST_LINES = 24;
const FURTHER_LINE_COST = 1.2;

const isPrice = ({ unit, counts }: Term) => (unit ? unit.dimension === 'money' : !counts);
const cheapest = (terms: Term[], count: number) => terms.sort((a, b) => a.cost - b.cost).slice(0, count);

function results(a: Term, b: Term, operation: (a: Term, b: Term, emit: Emit) => void): Term[] {
  const made: Term[] = [];
  if (!(a.used & b.used))
    operation(a, b, (amount, unit, cost, working, loose) =>
      made.push({ amount, unit, loose, used: a.used | b.used, cost: a.cost * b.cost * cost, working: working() }),
    );
  return made;
}

/** Each price by itself, and times each count that the question or its own row gives. */
function linesOf(terms: readonly Term[]): Term[] {
  const prices = cheapest(terms.filter(isPrice), MOST_PRICES);
  const counts = terms.filter(({ unit, amount }) => (unit ? unit.dimension !== 'percent' : amount !== 1));
  return prices.flatMap((price) => [
    ...counts
      .filter(({ row }) => row === undefined || row === price.row)
      .flatMap((count) => results(count, price, multiply)),
    // A rate is seldom paid just once.
    { ...price, cost: price.cost * (price.per ? 1.5 : 1) },
  ]);
}

/** Offers every sum of up to three lines, with at most one percentage on a line or on the whole. */
export function bills(terms: readonly Term[], budget: number, offer: Emit): void {
  const percents = terms.filter(({ unit }) => unit?.dimension === 'percent');
  const adjusted = (term: Term) => percents.flatMap((percent) => results(term, percent, applyPercent).slice(1));
  const plain = cheapest(linesOf(terms), MOST_LINES);
  const lines = [...cheapest(plain.flatMap(adjusted), MOST_LINES), ...plain];
  const firstPlain = lines.length - plain.length;

  const extend = (bill: Term, last: number, length: number, hasPercent: boolean): void => {
    if (length > 1 || hasPercent) offer(bill.amount, bill.unit, bill.cost, () => bill.working);
    if (length > 1 && !hasPercent)
      for (const { amount, unit, cost, working } of adjusted(bill)) offer(amount, unit, cost, () => working);
    if (length === 3) return;
    lines.forEach((line, index) => {
      const cost = bill.cost * line.cost * FURTHER_LINE_COST;
      if (index <= last || index < firstPlain || bill.used & line.used || cost >= budget) return;
      if (bill.unit && line.unit ? !comparable(bill.unit, line.unit) : (bill.unit ?? line.unit)?.variety) return;
      const [amount, used] = [bill.amount + line.amount, bill.used | line.used];
      const working = `${bill.working} + ${line.working}`;
      extend({ amount, unit: bill.unit, used, cost, working, loose: true }, index, length + 1, hasPercent);
    });
  };
  lines.forEach((line, index) => extend(line, index, 1, index < firstPlain));
}
