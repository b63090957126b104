import { best } from '../../core/lists';
import { holdsSentences, meanLength, shareMatching } from './cell-kinds';
import type { Mapping } from './names';
import type { Column, Table } from '../table';

const ASKS = /[?？؟]\s*$/;
const LISTS = /^\s*\[\s*['"{]| \| |\|\||###/;

/** For a file whose names tell of no answer: what the `free` columns look like. Nothing, if none looks like answers. */
export function guessFromCells(table: Table, mapping: Mapping, free: readonly Column[]): Mapping | undefined {
  let open = free.filter((column) => column.isLeaf && holdsSentences(table, column));
  const guess: Mapping = {};
  function take(target: 'question' | 'contexts' | 'answer', fit: (column: Column) => number): void {
    const chosen = best(open, fit);
    guess[target] = [chosen.name];
    open = open.filter((column) => column !== chosen);
  }
  const asking = (column: Column): number => shareMatching(table, column, ASKS);
  if (!mapping.question && (open.length > 1 || open.some((column) => asking(column) > 0.5))) take('question', asking);
  if (!mapping.contexts && open.length > 1) {
    const passageFit = (column: Column): number =>
      meanLength(table, column) * (1 + shareMatching(table, column, LISTS));
    const fits = open.map(passageFit).sort((a, b) => b - a);
    if ((fits[0] ?? 0) > 1.5 * (fits[1] ?? 0)) take('contexts', passageFit);
  }
  if (!open.length || !(mapping.question ?? guess.question)) return undefined;
  take('answer', () => 0);
  return guess;
}
