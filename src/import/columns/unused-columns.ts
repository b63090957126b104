import { share } from '../../core/lists';
import { FIELD_NAMES, type Field } from '../../core/sample';
import { textOf } from '../rows/cell-values';
import { valueAt, type Column, type Table } from '../table';
import { holdsFigures, holdsSentences } from './cell-kinds';
import { BOOKKEEPING } from './mapping';
import type { Mapping } from './names';

/** Says that some columns of text fill no field, while a usual field has no column. */
export interface UnusedHint {
  message: string;
  columns: string[];
  fields: Field[];
}

const USUAL: Field[] = ['question', 'reference', 'contexts'];
const REMARKS = /reason|explan|feedback|evidence|comment|note|remark|error/i;
const SAMPLE_ROWS = 50;
const MOST_COLUMNS = 3;

/** A short right answer, such as "18 h", is no sentence, but the answers repeat it. */
function standsInAnswers({ rows }: Table, column: Column, answers: Column): boolean {
  const pairs = rows
    .slice(0, SAMPLE_ROWS)
    .map(({ cells }) => [column, answers].map((one) => textOf(valueAt(cells, one))?.toLowerCase() ?? ''));
  const differ = new Set(pairs.map(([cell]) => cell)).size > Math.max(1, pairs.length / 2);
  return differ && share(pairs, ([cell = '', answer = '']) => cell.length > 1 && answer.includes(cell)) >= 0.5;
}

export function unusedHint(table: Table, mapping: Mapping): UnusedHint | undefined {
  const fields = USUAL.filter((field) => !mapping[field]);
  const answers = table.columns.find(({ name }) => name === mapping.answer?.[0]);
  if (table.format || !answers || !fields.length) return undefined;
  const taken = Object.values(mapping).flat();
  const columns = table.columns
    .filter(({ name, isLeaf }) => isLeaf && !REMARKS.test(name) && !BOOKKEEPING.test(name))
    .filter(({ name }) => !taken.some((one) => name === one || name.startsWith(`${one}.`)))
    .filter(
      (column) =>
        (holdsSentences(table, column) && !holdsFigures(table, column)) || standsInAnswers(table, column, answers),
    )
    .slice(0, MOST_COLUMNS)
    .map(({ name }) => name);
  if (!columns.length) return undefined;
  const [named, lacking] = [
    columns.map((name) => `"${name}"`).join(', '),
    fields.map((field) => FIELD_NAMES[field]).join(' or the '),
  ];
  return {
    columns,
    fields,
    message: `No column was taken as the ${lacking}, and the text under ${named} is not used in scoring.`,
  };
}
