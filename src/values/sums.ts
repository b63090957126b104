import { equal, leeway } from './compare';
import { combine, isYear, overPeriod, PERCENT, termOf, type Term } from './terms';
import { comparable } from './units';
import type { Unit, Value } from './value';

export interface Operand {
  value: Value;
  /** From the question or the answer, so likelier to be what the sum is about. */
  favoured: boolean;
}

const MOST_OPERANDS = 20;
const MOST_PAIRS = 160;
const MOST_PAIRS_OF_PAIRS = 40;

// Costs multiply. These, and the budgets, were tuned on labelled claims.
const UNFAVOURED = 2;
const DOUBTFUL = 2;
const FURTHER_STEP = 2;
const BUDGET = { digits: 6.3, words: 4.6 };

/** The cost that a sum may reach: a figure with more digits is harder to hit by chance. */
function budgetOf({ readings: [amount = 0], inWords }: Value): number {
  const digits = String(Number(Math.abs(amount).toPrecision(10)))
    .replace('.', '')
    .replace(/^0+/, '');
  const significant = digits.replace(/0+$/, '').length;
  const specificity = significant - 1 + (digits.length > significant ? 0.5 : 0);
  return (inWords && amount >= 1 ? BUDGET.words : BUDGET.digits) * 2 ** Math.min(4, specificity);
}

function termsOf(operands: readonly Operand[], periods: readonly Unit[]): Term[] {
  const terms = operands
    .filter(({ value }) => value.kind === 'number' && !isYear(value) && value.readings[0])
    .slice(0, MOST_OPERANDS)
    .map(({ value, favoured }, index) => {
      const term = termOf(value, index, (favoured ? 1 : UNFAVOURED) * (value.doubtful ? DOUBTFUL : 1));
      const isShare = !value.unit && value.inWords && term.amount < 1;
      return isShare ? { ...term, amount: term.amount * 100, unit: PERCENT } : term;
    });
  return [...terms, ...periods.flatMap((period) => terms.flatMap((term) => overPeriod(term, period) ?? []))];
}

/** The likeliest short sum over `operands` that gives `figure`, without its result. */
export function sumFor(
  figure: Value,
  operands: readonly Operand[],
  periods: readonly Unit[],
  hedged: boolean,
): string | undefined {
  const [stated = 0] = figure.readings;
  const isShare = !figure.unit && figure.inWords && stated < 1;
  const unit = isShare ? PERCENT : figure.unit;
  const wanted = Math.abs(stated) * (isShare ? 100 : 1);
  const room = Math.max(leeway(figure, hedged), unit?.dimension === 'percent' ? (figure.step ?? 1) / 2 : 0);
  let budget = budgetOf(figure);
  let best: string | undefined;

  const consider = (amount: number, from: Unit | undefined, cost: number, working: () => string, counts = false) => {
    if (counts && unit?.dimension === 'money') return;
    if (figure.inWords && !unit && from?.dimension === 'money') return;
    if (unit && from ? !comparable(unit, from) : (unit ?? from)?.dimension === 'percent') return;
    const result = from && from.dimension !== 'temperature' ? amount / (unit ?? from).size : amount;
    const exact = equal(result, wanted);
    if (!exact && !(Math.abs(result - wanted) <= room)) return;
    const total = cost * (exact ? 1 : 2) * (!unit === !from ? 1 : from ? 3 : 1.5);
    if (total < budget) [budget, best] = [total, working()];
  };
  const join = (left: readonly Term[], right: readonly Term[], extra: number, keep?: Term[]) => {
    for (const a of left)
      for (const b of right) {
        const base = a.cost * b.cost * extra;
        if (a.used & b.used || base / 2 >= budget) continue;
        combine(a, b, (amount, unit, cost, working, loose) => {
          const per = loose ? (a.per ?? b.per) : undefined;
          const counts = !unit && Boolean((a.unit && b.unit) || (a.counts && b.counts));
          consider(amount, unit, base * cost, working, counts);
          if (keep && amount > 0 && equal(amount * 1e4, Math.round(amount * 1e4)) && base * cost < budget)
            keep.push({
              amount,
              unit,
              per,
              used: a.used | b.used,
              cost: base * cost,
              working: working(),
              loose,
              counts,
            });
        });
      }
  };
  const likeliest = (terms: Term[], count: number) => terms.sort((a, b) => a.cost - b.cost).slice(0, count);

  const terms = termsOf(operands, periods);
  for (const { amount, unit, cost, working, restated } of terms) {
    if (restated) consider(amount, unit, cost, () => working);
    else if (unit?.dimension === 'percent') consider(100 - amount, PERCENT, cost * 2, () => `100% − ${working}`);
  }
  const found: Term[] = [];
  join(terms, terms, 1, found);
  if (best) return best;
  const pairs = likeliest(found, MOST_PAIRS);
  const triples: Term[] = [];
  join(pairs, terms, FURTHER_STEP, triples);
  join(terms, pairs, FURTHER_STEP, triples);
  if (best) return best;
  const few = pairs.slice(0, MOST_PAIRS_OF_PAIRS);
  join(few, few, FURTHER_STEP ** 2);
  const longest = likeliest(triples, MOST_PAIRS);
  join(longest, terms, FURTHER_STEP);
  join(terms, longest, FURTHER_STEP);
  return best;
}
