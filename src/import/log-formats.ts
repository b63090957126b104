import { InputError } from '../core/errors';
import { checkRowCount } from './limits';
import { chatLog } from './logs/chat-log';
import type { Format } from './logs/format';
import { googleAdk } from './logs/google-adk';
import { messageTable } from './logs/message-table';
import { mtRag } from './logs/mt-rag';
import { promptfooResults, promptfooTable } from './logs/promptfoo';
import { transcribedRows } from './logs/transcribed-rows';
import { unlistedChats } from './logs/unlisted-chats';
import { testSetFormat } from './saved/test-set';
import { columnsOf, isRecord, type Table } from './table';
import { langfuse } from './traces/langfuse';
import { langsmith } from './traces/langsmith';
import { mlflow } from './traces/mlflow';
import { jaeger, otlp } from './traces/open-telemetry';
import { phoenix } from './traces/phoenix';

/** The more particular first. */
export const LISTED_FORMATS: readonly Format[] = [
  testSetFormat,
  otlp,
  jaeger,
  mlflow,
  langfuse,
  langsmith,
  phoenix,
  googleAdk,
  mtRag,
  promptfooResults,
  chatLog,
  transcribedRows,
  messageTable,
  promptfooTable,
];
const FORMATS = [...LISTED_FORMATS, unlistedChats];
const SAMPLE_RECORDS = 20;

/** The format that accepts half of the first records, if any does. */
export function formatOf(records: readonly unknown[], formats: readonly Format[] = FORMATS): Format | undefined {
  const first = records.slice(0, SAMPLE_RECORDS).filter(isRecord);
  return formats.find(
    (format) =>
      first.filter((one) => format.accepts(one)).length >= Math.max(1, first.length / 2) &&
      (format.confirms?.(first) ?? true),
  );
}

/** The table of answers in a log or in traces. Any other table stays as it is. */
export function answersIn(table: Table): Table {
  const records = table.rows.filter(({ fault }) => !fault);
  const format = formatOf(records.slice(0, SAMPLE_RECORDS).map(({ cells }) => cells));
  if (!format) return table;
  const { rows, notes = [], fields } = format.read(records, table.unit);
  if (!rows.length)
    throw new InputError([`The file was read as ${format.name}, and holds no answer.`, ...notes].join(' '));
  checkRowCount(rows.length);
  return {
    ...table,
    format: format.name,
    fields,
    columns: columnsOf(rows.flatMap(({ cells, fault }) => (fault ? [] : [cells]))),
    rows: [...rows, ...table.rows.filter(({ fault }) => fault)],
    notes: [...table.notes, ...notes],
  };
}
