import { at, range } from '../core/lists';
import type { Metric } from '../core/metric';
import type { Preview } from '../core/sample';
import { valueOf, type Briefs } from '../core/score';
import { isGrounded, retrievalWorked } from './advice';
import { binOf, worstFirst } from './summary';

export const OUTCOMES = ['flagged', 'passed', 'skipped', 'failed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Retrieval against grounding. */
export const QUADRANTS = {
  sound: { retrieved: true, grounded: true, title: 'Both steps worked', blames: 'The answer keeps to good passages' },
  generator: {
    retrieved: true,
    grounded: false,
    title: 'The answer is at fault',
    blames: 'It had good passages, and said something else',
  },
  retrieval: {
    retrieved: false,
    grounded: true,
    title: 'The search is at fault',
    blames: 'The answer keeps to passages that lack what was needed',
  },
  both: {
    retrieved: false,
    grounded: false,
    title: 'Both are at fault',
    blames: 'The passages lack it, and the answer made something up',
  },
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
