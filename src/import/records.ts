import { InputError } from '../core/errors';
import { hasShapeOf } from './columns/cell-kinds';
import { answersIn } from './log-formats';
import { interpret, type Interpretation } from './interpret';
import { tableOfRecords } from './files/json';
import { TARGETS } from './columns/names';

/** A program's rows, read as the rows of a file are. A key that is a field's own name is never in doubt. */
export function readRecords(records: readonly unknown[]): Interpretation {
  const table = answersIn(tableOfRecords(records));
  const named = TARGETS.filter((target) =>
    table.columns.some((column) => column.name === target && hasShapeOf(target, table, column)),
  );
  const read = interpret(table, {
    mapping: Object.fromEntries(named.map((target) => [target, [target]])),
    separator: '',
    joinRows: false,
  });
  const doubts =
    named.some((target) => target !== 'id') || !records.length ? [] : read.questions.map(({ message }) => message);
  const problems = [...read.faults.slice(0, 10), ...doubts];
  if (problems.length) throw new InputError(problems.join('\n'));
  return read;
}
