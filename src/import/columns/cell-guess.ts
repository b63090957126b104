import { best, share } from '../../core/lists';
import { holdsSentences, meanLength, shareMatching } from './cell-kinds';
import type { Mapping } from './names';
import { firstCells, type Column, type Table } from '../table';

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
  // A list of records is no answer, and advice to take it for one would mislead.
  open = open.filter((column) => share(firstCells(table, column), (cell) => typeof cell === 'string') > 0.5);
  if (!open.length || !(mapping.question ?? guess.question)) return undefined;
  take('answer', () => 0);
  return guess;
}

/** The column of questions, where no name tells of one and only one column can be that. */
export function soleQuestions(table: Table, free: readonly Column[]): Mapping | undefined {
  const isList = table.headerRow === 0 && table.columns.length === 1;
  const [only, other] = free.filter((column) => isList || (column.isLeaf && shareMatching(table, column, ASKS) > 0.5));
  return only && !other ? { question: [only.name] } : undefined;
}
