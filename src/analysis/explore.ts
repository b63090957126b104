import { at, range } from '../core/lists';
import type { Metric } from '../core/metric';
import { extraText, type Preview } from '../core/sample';
import { valueOf, type Briefs } from '../core/score';
import { isGrounded, retrievalWorked } from './advice';
import { binOf, worstFirst } from './summary';

export const OUTCOMES = ['flagged', 'passed', 'skipped', 'failed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Retrieval against grounding. */
export const QUADRANTS = {
  sound: { retrieved: true, grounded: true, title: 'Found and followed', blames: 'Both stages worked' },
  generator: { retrieved: true, grounded: false, title: 'Found, yet added to', blames: 'The generator fails' },
  retrieval: { retrieved: false, grounded: true, title: 'Missed, but faithful', blames: 'Retrieval fails' },
  both: { retrieved: false, grounded: false, title: 'Missed, and made up', blames: 'Both fail' },
} as const;
export type Quadrant = keyof typeof QUADRANTS;

export function quadrantOf(briefs: Briefs): Quadrant | undefined {
  const [retrieved, grounded] = [retrievalWorked(briefs), isGrounded(briefs)];
  if (retrieved === undefined || grounded === undefined) return undefined;
  return retrieved ? (grounded ? 'sound' : 'generator') : grounded ? 'retrieval' : 'both';
}

/** Nothing if no row has scores for both stages. */
export function countQuadrants(rows: readonly Briefs[]): Record<Quadrant, number> | undefined {
  const counts = { sound: 0, generator: 0, retrieval: 0, both: 0 };
  for (const quadrant of rows.map(quadrantOf)) if (quadrant) counts[quadrant]++;
  return Object.values(counts).some(Boolean) ? counts : undefined;
}

export function outcomeOf(briefs: Briefs, id: string): Outcome | undefined {
  const brief = briefs[id];
  return brief?.status === 'scored' ? (brief.pass ? 'passed' : 'flagged') : brief?.status;
}

export interface Filters {
  /** What `outcome` and `bin` refer to, and what rows are sorted by. */
  metric: Metric;
  bestFirst?: boolean;
  outcome?: Outcome;
  bin?: number;
  quadrant?: Quadrant;
  /** Row numbers, from advice or a slice. */
  within?: readonly (readonly number[])[];
  search?: string;
}

/** The numbers of the rows that pass every filter, in order. */
export function selectRows(rows: readonly Briefs[], previews: readonly Preview[], filters: Filters): number[] {
  const { metric, bestFirst, outcome, bin, quadrant, within = [], search } = filters;
  const sets = within.map((numbers) => new Set(numbers));
  const pattern = search?.trim() && new RegExp(search.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  const keys = new Float64Array(rows.length);
  const chosen = range(rows.length).filter((row) => {
    const [briefs, preview] = [at(rows, row), previews[row]];
    const value = valueOf(briefs[metric.id]);
    keys[row] = worstFirst(briefs, metric) * (bestFirst && value !== undefined ? -1 : 1);
    return (
      (!outcome || outcomeOf(briefs, metric.id) === outcome) &&
      (bin === undefined || (value !== undefined && binOf(value, metric) === bin)) &&
      (!quadrant || quadrantOf(briefs) === quadrant) &&
      sets.every((set) => set.has(row)) &&
      (!pattern || [preview?.question, preview?.answer, preview?.id].some((text) => pattern.test(text ?? '')))
    );
  });
  return chosen.sort((a, b) => at(keys, a) - at(keys, b));
}

export interface Slice {
  label: string;
  rows: number[];
}

const MOST_SLICES = 12;

function grouped(labels: readonly string[]): Slice[] {
  const groups = new Map<string, number[]>();
  labels.forEach((label, row) => (groups.get(label) ?? groups.set(label, []).get(label))?.push(row));
  return [...groups].map(([label, rows]) => ({ label: label || '(empty)', rows }));
}

/** The rows by a column's values: numbers in quarters, and the rarest values together. */
export function slicesBy(previews: readonly Preview[], column: string): Slice[] {
  const values = previews.map((preview) => extraText(preview, column));
  const slices = grouped(values).sort((a, b) => b.rows.length - a.rows.length);
  if (slices.length <= MOST_SLICES) return slices;
  const numbers = Float64Array.from(values.filter(Boolean), Number).sort();
  if (!numbers.every(Number.isFinite)) {
    return [
      ...slices.slice(0, MOST_SLICES - 1),
      { label: '(all others)', rows: slices.slice(MOST_SLICES - 1).flatMap(({ rows }) => rows) },
    ];
  }
  const edges = range(5).map((quarter) => at(numbers, Math.round((quarter / 4) * (numbers.length - 1))));
  const names = range(4).map((quarter) =>
    [quarter, quarter + 1].map((edge) => Number(at(edges, edge).toPrecision(3))).join(' to '),
  );
  const labels = values.map(
    (value) =>
      value &&
      at(
        names,
        edges.slice(1).findIndex((edge) => Number(value) <= edge),
      ),
  );
  return grouped(labels).sort((a, b) => names.indexOf(a.label) - names.indexOf(b.label));
}
