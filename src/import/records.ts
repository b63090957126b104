import { is } from 'valibot';
import { InputError } from '../core/errors';
import { FIELDS, type Sample } from '../core/sample';
import { hasShapeOf } from './columns/cell-kinds';
import { answersIn } from './log-formats';
import { interpret, type Interpretation } from './interpret';
import { tableOfRecords } from './files/json';
import { meaningOf, TARGETS } from './columns/names';
import { SampleSchema } from './saved/bundle-schema';

const SAMPLE_KEYS = new Set<string>([...FIELDS, 'id', 'extra', 'position']);

/** A row that has been read once already, as `readRows` gives it. A key that a program has added joins its other columns. */
function asSample(record: unknown): Sample | undefined {
  if (!is(SampleSchema, record)) return undefined;
  const entries = Object.entries(record);
  const added = entries.filter(([key]) => !SAMPLE_KEYS.has(key));
  if (added.some(([key]) => meaningOf(key))) return undefined;
  const own = Object.fromEntries(entries.filter(([key]) => SAMPLE_KEYS.has(key)));
  return { ...own, id: record.id, extra: { ...record.extra, ...Object.fromEntries(added) } };
}

/** A program's rows, read as the rows of a file are. A key that is a field's own name is never in doubt. */
export function readRecords(records: readonly unknown[]): Pick<Interpretation, 'samples' | 'mapping'> {
  const samples = records.flatMap((record) => asSample(record) ?? []);
  // Reading them again would take the columns that were left out for fields.
  if (samples.length === records.length) return { samples, mapping: {} };
  const table = answersIn(tableOfRecords(records));
  const named = TARGETS.filter((target) =>
    table.columns.some((column) => column.name === target && hasShapeOf(target, table, column)),
  );
  const read = interpret(table, {
    mapping: Object.fromEntries(named.map((target) => [target, [target]])),
    separator: '',
    joinRows: false,
  });
  const doubts = named.some((target) => target !== 'id') ? [] : read.questions.map(({ message }) => message);
  const problems = [...read.faults.slice(0, 10), ...doubts];
  if (problems.length) throw new InputError(problems.join('\n'));
  return read;
}
