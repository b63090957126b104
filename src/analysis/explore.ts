import { at, range } from '../core/lists';
import type { Metric } from '../core/metric';
import type { Preview } from '../core/sample';
import { valueOf, type Briefs } from '../core/score';
import { binOf, worstFirst } from './summary';
import { VERDICTS, type Judgement } from './verdict';

export const OUTCOMES = [...VERDICTS, 'skipped', 'failed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export function outcomeOf(briefs: Briefs, id: string): Outcome | undefined {
  const brief = briefs[id];
  return brief?.status === 'scored' ? (brief.pass ? 'passed' : 'flagged') : brief?.status;
}

export interface Filters {
  /** What `outcome` and `bin` refer to, and what rows are sorted by. */
  metric: Metric;
  /** Where these are given, `outcome` is a verdict, and rows are sorted by that first. */
  verdicts?: readonly Judgement[];
  bestFirst?: boolean;
  outcome?: Outcome;
  bin?: number;
  /** Row numbers, from a cause, a topic or a slice. */
  within?: readonly (readonly number[])[];
  search?: string;
}

/** The numbers of the rows that pass every filter, in order. */
export function selectRows(rows: readonly Briefs[], previews: readonly Preview[], filters: Filters): number[] {
  const { metric, verdicts, bestFirst, outcome, bin, within = [], search } = filters;
  const sets = within.map((numbers) => new Set(numbers));
  const pattern = search?.trim() && new RegExp(search.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  const keys = new Float64Array(rows.length);
  const chosen = range(rows.length).filter((row) => {
    const [briefs, preview] = [at(rows, row), previews[row]];
    const value = valueOf(briefs[metric.id]);
    keys[row] = worstFirst(briefs, metric) * (bestFirst && value !== undefined ? -1 : 1);
    return (
      (!outcome || (verdicts?.[row]?.verdict ?? outcomeOf(briefs, metric.id)) === outcome) &&
      (bin === undefined || (value !== undefined && binOf(value, metric) === bin)) &&
      sets.every((set) => set.has(row)) &&
      (!pattern || [preview?.question, preview?.answer, preview?.id].some((text) => pattern.test(text ?? '')))
    );
  });
  const standingOf = (row: number): number => {
    const { verdict, hasFailed, cause } = verdicts?.[row] ?? {};
    // A failure needs a retry, and a right refusal has a cause to mend. So they come before the rows that need nothing.
    return verdict === 'flagged' ? 0 : hasFailed || cause ? 1 : verdict === 'passed' ? 2 : 3;
  };
  return chosen.sort((a, b) => (standingOf(a) - standingOf(b)) * (bestFirst ? -1 : 1) || at(keys, a) - at(keys, b));
}
