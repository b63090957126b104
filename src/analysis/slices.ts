import { at, grouped, range } from '../core/lists';
import { extraText, type Preview } from '../core/sample';

export interface Slice {
  label: string;
  rows: number[];
}

/** With more values than this, a column of amounts is cut into quarters. */
const MOST_AMOUNTS = 12;

/** Spellings that differ in case or spacing are one value, under the first of them. */
function byLabel(labels: readonly string[]): Slice[] {
  const groups = grouped(labels.keys(), (row) => at(labels, row).normalize('NFKC').toLowerCase());
  return [...groups.values()].map((rows) => ({ label: at(labels, at(rows, 0)) || '(empty)', rows }));
}

/** Years, and codes such as 404 or 02134, are names and not amounts. Codes are of one length, and come up again. */
function areNames(values: readonly string[], distinct: number): boolean {
  if (!values.every((value) => /^\d{2,}$/.test(value))) return false;
  const areAlike = values.every(({ length }) => length >= 3 && length === at(values, 0).length);
  return (
    values.every((value) => /^(?:1[89]|20)\d\d$/.test(value)) ||
    values.some((value) => value.startsWith('0')) ||
    (areAlike && distinct <= values.length / 2)
  );
}

function inQuarters(values: readonly string[], sorted: Float64Array): Slice[] {
  const edges = range(5).map((quarter) => at(sorted, Math.round((quarter / 4) * (sorted.length - 1))));
  const shown = (edge: number): number => (Number.isInteger(edge) ? edge : Number(edge.toPrecision(6)));
  const names = range(4).map((quarter) => `${shown(at(edges, quarter))} to ${shown(at(edges, quarter + 1))}`);
  const quarterOf = (value: string): number => edges.slice(1).findIndex((edge) => Number(value) <= edge);
  return byLabel(values.map((value) => value && at(names, quarterOf(value)))).sort(
    (a, b) => names.indexOf(a.label) - names.indexOf(b.label),
  );
}

/** The rows by a column's values, the commonest first; many amounts, by quarters. */
export function slicesBy(previews: readonly Preview[], column: string): Slice[] {
  const values = previews.map((preview) => extraText(preview, column).trim().replace(/\s+/g, ' '));
  const slices = byLabel(values).sort((a, b) => b.rows.length - a.rows.length);
  const filled = values.filter(Boolean);
  const numbers = Float64Array.from(filled, Number).sort();
  const areAmounts = slices.length > MOST_AMOUNTS && numbers.every(Number.isFinite) && !areNames(filled, slices.length);
  return areAmounts ? inQuarters(values, numbers) : slices;
}
