import { bills } from './bills';
import { equal, leeway } from './compare';
import { ORDINAL } from './number-words';
import type { Operand } from './operands';
import { combine, isYear, overPeriod, PERCENT, termOf, type Term } from './terms';
import { comparable } from './units';
import type { Unit, Value } from './value';

const MOST_OPERANDS = 20;
const MOST_PAIRS = 160;
const MOST_PAIRS_OF_PAIRS = 40;

// Costs multiply. These, and the budgets, were tuned on labelled claims.
const DOUBTFUL_COST = 1.5;
const SHARE_IN_WORDS_COST = 1.4;
const FURTHER_STEP_COST = 2;
/** A quotient that is built on is seldom meant. */
const QUOTIENT_COST = 2;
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

const NTH = new RegExp(`^(?:\\d+(?:st|nd|rd|th|er|ème)|${ORDINAL})$`, 'i');
const isOrdinal = ({ text }: Value) => NTH.test(text);
const isMoney = ({ unit }: Value) => unit?.dimension === 'money';

function termsOf(figure: Value, operands: readonly Operand[], periods: readonly Unit[]): Term[] {
  const usable = operands
    .filter(({ value }) => value.kind === 'number' && !isYear(value) && value.readings[0])
    .filter(({ value }) => !isOrdinal(value) || isOrdinal(figure))
    .map((operand) => ({ ...operand, cost: operand.cost * (operand.value.doubtful ? DOUBTFUL_COST : 1) }));
  const kept = new Set([...usable].sort((a, b) => a.cost - b.cost).slice(0, MOST_OPERANDS));
  // Only a source that leaves its currency unsaid has small whole numbers for prices.
  const isPriced = usable.some(({ value, favoured }) => !favoured && isMoney(value) && !value.keyUnit);
  const terms = usable
    .filter((operand) => kept.has(operand))
    .map(({ value, favoured, cost, row }, index): Term => {
      const term = { ...termOf(value, index, cost), row };
      if (value.unit) return term;
      if (value.inWords && term.amount < 1)
        return { ...term, amount: term.amount * 100, unit: PERCENT, cost: cost * SHARE_IN_WORDS_COST };
      const isSmall = Number.isInteger(term.amount) && term.amount < 100;
      return isMoney(figure) && isSmall && (favoured || isPriced) ? { ...term, counts: true } : term;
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
          const counts = !unit && Boolean((a.unit && b.unit) || (loose ? a.counts || b.counts : a.counts && b.counts));
          consider(amount, unit, base * cost, working, counts);
          if (keep && amount > 0 && equal(amount * 1e4, Math.round(amount * 1e4)) && base * cost < budget) {
            const text = working();
            keep.push({
              amount,
              unit,
              per,
              used: a.used | b.used,
              cost: base * cost * (text.includes('÷') ? QUOTIENT_COST : 1),
              working: text,
              loose,
              counts,
            });
          }
        });
      }
  };
  const likeliest = (terms: Term[], count: number) => terms.sort((a, b) => a.cost - b.cost).slice(0, count);

  const terms = termsOf(figure, operands, periods);
  for (const { amount, unit, cost, working, restated } of terms) {
    if (restated) consider(amount, unit, cost, () => working);
    else if (unit?.dimension === 'percent') consider(100 - amount, PERCENT, cost * 2, () => `100% − ${working}`);
  }
  const found: Term[] = [];
  join(terms, terms, 1, found);
  if (best) return best;
  if (isMoney(figure)) bills(terms, budget, (amount, from, cost, working) => consider(amount, from, cost, working));
  const pairs = likeliest(found, MOST_PAIRS);
  const triples: Term[] = [];
  join(pairs, terms, FURTHER_STEP_COST, triples);
  join(terms, pairs, FURTHER_STEP_COST, triples);
  if (best) return best;
  const few = pairs.slice(0, MOST_PAIRS_OF_PAIRS);
  join(few, few, FURTHER_STEP_COST ** 2);
  const longest = likeliest(triples, MOST_PAIRS);
  join(longest, terms, FURTHER_STEP_COST);
  join(terms, longest, FURTHER_STEP_COST);
  return best;
}
