import { remembered } from '../core/memo';
import { meaningfulWords } from '../text/wording/words';
import { sameDigits } from './compare';
import type { Value } from './value';

export interface Operand {
  value: Value;
  /** From the question or the answer, so likelier to be what the sum is about. */
  favoured: boolean;
  /** 1 if favoured; otherwise the higher, the less its words have to do with the matter. */
  cost: number;
  /** Which sentence or table row of the source it stands in. */
  row?: number;
  /** The words of that row which the matter has too. */
  shared?: string[];
}

const MOST_NEAR = 80;
const COST = { clause: 1.35, row: 1.7, unknown: 2, unrelated: 2.5 };
const ROW_END = /(?<=[.!?])\s+(?!\p{Ll}\P{L})|[。\n]| [|…] /gu;
const CLAUSE_END = /[;；、，]|, | (?:and|or|but) /g;

const keysIn = (text: string) => meaningfulWords(text).flatMap(({ key, kind }) => (kind === 'number' ? [] : key));

function partsOf(text: string, ends: RegExp[]): { end: number; keys: string[] }[] {
  const cuts = ends.flatMap((end) => [...text.matchAll(end)].map(({ index }) => index)).sort((a, b) => a - b);
  return [...cuts, text.length].map((end, place) => ({ end, keys: keysIn(text.slice(cuts[place - 1] ?? 0, end)) }));
}

const layoutOf = remembered((text) => ({
  rows: partsOf(text, [ROW_END]),
  clauses: partsOf(text, [ROW_END, CLAUSE_END]),
}));

/** The source's values, cheaper where the words around them are also in `matter`. */
export function nearOperands(near: string, values: readonly Value[], matter: string): Operand[] {
  const { rows, clauses } = layoutOf(near.slice(0, values[MOST_NEAR]?.start));
  const wanted = new Set(keysIn(matter));
  const bears = (part?: { keys: string[] }) => part?.keys.some((key) => wanted.has(key));
  const operands = values.slice(0, MOST_NEAR).map((value) => {
    const row = rows.findIndex(({ end }) => end > value.start);
    const clause = clauses.find(({ end }) => end > value.start);
    const isBeside = bears(rows[row - 1]) || bears(rows[row + 1]);
    const cost = bears(clause) ? COST.clause : bears(rows[row]) ? COST.row : isBeside ? COST.unknown : COST.unrelated;
    return { value, favoured: false, cost, row, shared: rows[row]?.keys.filter((key) => wanted.has(key)) };
  });
  // A question in another language shares no words with any row.
  const isKnown = operands.some(({ cost }) => cost < COST.unrelated);
  return isKnown ? operands : operands.map((operand) => ({ ...operand, cost: COST.unknown }));
}

/** Each value once, however many texts repeat it. */
export function operandsOf(favoured: readonly Value[], near: readonly Operand[]): Operand[] {
  const operands: Operand[] = [];
  for (const operand of [...favoured.map((value) => ({ value, favoured: true, cost: 1 })), ...near]) {
    const { value } = operand;
    const twin = operands.find(
      (other) => other.favoured && sameDigits(other.value, value) && other.value.unit === value.unit,
    );
    if (!twin) operands.push(operand);
    else if ((value.per && !twin.value.per) || (twin.value.doubtful && operand.favoured)) twin.value = value;
  }
  return operands;
}

/**
 * Whether adding an operand to the others would be a mistake: it is another plan's value of the same thing, whose row fits the
 * matter only as far as a better one does; or it and its neighbour are the ends of a range, which add up to the figure.
 */
export function isRival({ value, shared = [], row }: Operand, operands: readonly Operand[], figure: Value): boolean {
  return operands.some((other) => {
    if (row === undefined || other.value.unit?.dimension !== value.unit?.dimension) return false;
    const gap = other.value.start - value.end;
    const total = (value.readings[0] ?? 0) + (other.value.readings[0] ?? 0);
    if (other.row === row)
      return (
        gap > 0 &&
        gap <= ' to '.length &&
        /\d$/.test(value.text) &&
        value.unit?.dimension !== 'money' &&
        total === figure.readings[0]
      );
    const better = new Set(other.shared);
    return shared.length > 0 && better.size > new Set(shared).size && shared.every((key) => better.has(key));
  });
}
