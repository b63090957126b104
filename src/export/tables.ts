import Papa from 'papaparse';
import { verdictRecord } from '../analysis/causes';
import { checksOf, verdictOf, verdictsOf, type Checks } from '../analysis/verdict';
import { passRates } from '../analysis/versions/steadiness';
import { range } from '../core/lists';
import { hasRepeats } from '../core/repeats';
import type { Review } from '../core/review';
import type { Dataset, Run } from '../core/run';
import { FIELDS, type Sample } from '../core/sample';
import { briefsOf, scoresOf, type Cells } from '../core/score';
import { guarded } from '../text/safety/spreadsheet-formulas';
import { evidenceLines } from './evidence-text';

export interface ResultRow {
  sample: Sample;
  cells: Cells;
}

export interface Results {
  dataset: Dataset;
  run: Run;
  rows: ResultRow[];
  reviews?: Review[];
}

type Value = string | number | boolean | null;

export const TABLE_FORMATS = ['csv', 'xlsx', 'jsonl', 'json'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const EXCEL_CELL_CHARACTERS = 32_767;

function flat(value: unknown): Value {
  if (value === undefined || value === null) return null;
  return typeof value === 'object' ? JSON.stringify(value) : (value as Value);
}

/** One reference is written as plain text, unless that would be read back as a list. */
const referenceCell = (texts: string[]): unknown =>
  texts.length === 1 && !/^(?:[[(]|array\()/.test(texts[0] ?? '') ? texts[0] : texts;

/** Without a bound, a table whose rows each have keys of their own would grow by the square of its length. */
const MOST_RARE_COLUMNS = 100;
const RARE_COLUMNS = 'other columns';

/** The other columns that stand alone. Where very many are each filled in under a hundredth of the rows, those share one. */
function ownColumns(rows: readonly ResultRow[]): { extras: string[]; rare: Set<string> } {
  const uses = new Map<string, number>();
  for (const { sample } of rows)
    for (const name of Object.keys(sample.extra)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const seldom = [...uses].flatMap(([name, used]) => (100 * used < rows.length ? [name] : []));
  const rare = new Set(seldom.length > MOST_RARE_COLUMNS ? seldom : []);
  return { extras: [...uses.keys()].filter((name) => !rare.has(name)), rare };
}

const VERDICT_KEYS = ['verdict', 'cause', 'possible_causes', 'flagged_by'];

/** What a row came to, as every output for programs gives it. */
export const outcomeRecord = (cells: Cells, checks: Checks) => verdictRecord(verdictOf(briefsOf(cells), checks));

function verdictCells(cells: Cells, checks: Checks): Value[] {
  const { verdict, cause, possible_causes: possible = [], flagged_by: flaggedBy } = outcomeRecord(cells, checks);
  return [verdict, cause, possible.join(' or ') || null, flaggedBy.join(', ') || null];
}

function grid({ run, rows }: Results): Value[][] {
  const fields = FIELDS.filter((field) => rows.some(({ sample }) => sample[field] !== undefined));
  const { extras, rare } = ownColumns(rows);
  const shared = rare.size ? [RARE_COLUMNS] : [];
  const ids = run.setup.metrics.map(({ id }) => id);
  const checks = checksOf(run.setup);
  const ours = [...VERDICT_KEYS, ...ids.flatMap((id) => [`${id}_score`, `${id}_pass`, `${id}_evidence`])];
  const taken = new Set<string>(['id', ...fields, ...shared, ...ours]);
  const body = rows.map(({ sample, cells }) => [
    sample.id,
    ...fields.map((field) =>
      flat(field === 'reference' && sample.reference ? referenceCell(sample.reference) : sample[field]),
    ),
    ...extras.map((name) => flat(Object.hasOwn(sample.extra, name) ? sample.extra[name] : null)),
    ...shared.map(() => flat(Object.fromEntries(Object.entries(sample.extra).filter(([name]) => rare.has(name))))),
    ...verdictCells(cells, checks),
    ...ids.flatMap((id): Value[] => {
      const score = cells[id]?.score;
      const [value, pass] = score?.status === 'scored' ? [score.value, score.pass] : [null, null];
      return [value, pass, score ? evidenceLines(score, sample).join('\n') : null];
    }),
  ]);
  return [
    ['id', ...fields, ...extras.map((name) => (taken.has(name) ? `${name} (imported)` : name)), ...shared, ...ours],
    ...body,
  ];
}

function csv(results: Results): Blob {
  // A plain number is no formula, even with a minus sign.
  const safe = (value: Value): Value =>
    typeof value === 'string' && !/^-\d+(?:\.\d+)?$/.test(value) ? guarded(value) : value;
  const lines = grid(results).map((row) => `${Papa.unparse([row.map(safe)])}\r\n`);
  // Excel reads UTF-8 only after a byte order mark.
  return new Blob(['\ufeff', ...lines], { type: 'text/csv' });
}

/** A text that is too long for Excel goes on in further columns. */
function withinExcelLimit([header = [], ...body]: Value[][]): Value[][] {
  const pieces = (value: Value | undefined): string[] =>
    typeof value === 'string' && value.length > EXCEL_CELL_CHARACTERS ? (value.match(/[^]{1,16000}/gu) ?? []) : [];
  const widths = header.map((_, column) => body.reduce((most, row) => Math.max(most, pieces(row[column]).length), 1));
  const spread = (value: Value, column: number): Value[] =>
    range(widths[column] ?? 1).map((part) => pieces(value)[part] ?? (part ? null : value));
  const names = header.flatMap((name, column) =>
    range(widths[column] ?? 1).map((part) => (part ? `${name} (continued ${part})` : name)),
  );
  return [names, ...body.map((row) => row.flatMap(spread))];
}

/** The writer takes "constructor" and its like for texts that it has stored. It drops the character added here. */
const storable = (text: string): string => (text in Object.prototype ? `${text}\0` : text);

/** In a workbook `_x0041_` stands for "A", unless its first underscore is written the same way. */
const literal = (text: string): string => text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');

async function xlsx(results: Results): Promise<Blob> {
  const { default: writeWorkbook } = await import('write-excel-file/universal');
  const data = withinExcelLimit(grid(results)).map((row, index) =>
    row.map((value) =>
      typeof value === 'string'
        ? { value: storable(literal(value)), type: String, format: '@', ...(!index && { fontWeight: 'bold' as const }) }
        : value,
    ),
  );
  return writeWorkbook(data, { sheet: 'Results', stickyRowsCount: 1 }).toBlob();
}

/** A row as one record: its fields, then its other columns. */
export function flatRow({ extra, ...fields }: Sample, taken: readonly string[] = ['scores']): object {
  const own = Object.entries(extra).map(
    ([name, value]) => [name in fields || taken.includes(name) ? `${name} (imported)` : name, value] as const,
  );
  return { ...fields, ...Object.fromEntries(own) };
}

const record = ({ sample, cells }: ResultRow, checks: Checks): object => ({
  ...flatRow(sample, [...VERDICT_KEYS, 'scores']),
  ...outcomeRecord(cells, checks),
  scores: scoresOf(cells),
});

/** Each try of a repeated question gets a column with that question's pass rate. */
function withPassRates(results: Results): Results {
  const samples = results.rows.map(({ sample }) => sample);
  if (!hasRepeats(samples)) return results;
  const verdicts = verdictsOf(
    results.rows.map(({ cells }) => briefsOf(cells)),
    results.run.setup,
  );
  const rates = new Map(
    passRates(samples, verdicts).flatMap(({ rows, passed, tries }) =>
      rows.map((row) => [row, passed / tries] as const),
    ),
  );
  const rows = results.rows.map(({ sample, cells }, row) => ({
    sample: { ...sample, extra: { ...sample.extra, pass_rate: rates.get(row) } },
    cells,
  }));
  return { ...results, rows };
}

/** The rows with the user's own columns, the verdict, the scores and the evidence. */
export async function exportTable(scored: Results, format: TableFormat): Promise<Blob> {
  const results = withPassRates(scored);
  if (format === 'csv') return csv(results);
  if (format === 'xlsx') return xlsx(results);
  const checks = checksOf(results.run.setup);
  const lines = results.rows.map((row) => JSON.stringify(record(row, checks)));
  if (format === 'jsonl')
    return new Blob(
      lines.map((line) => `${line}\n`),
      { type: 'application/jsonl' },
    );
  const head = `{"run":${JSON.stringify(results.run)},\n"file":${JSON.stringify(results.dataset.file)},\n"rows":[\n`;
  return new Blob([head, ...lines.map((line, index) => (index ? `,\n${line}` : line)), '\n]}\n'], {
    type: 'application/json',
  });
}
