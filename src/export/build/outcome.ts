// What a build shows of a run, as JUnit XML or as a summary for a pull request.
import type { Baseline } from '../../analysis/regression';
import type { Discretion } from '../../text/safety/outgoing';
import { namelessMetrics } from '../own-names';
import type { Compared } from '../report/comparison';
import type { Results } from '../tables';
import type { GateResult } from './gate-result';

export interface Outcome {
  results: Results;
  gates: GateResult[];
  baseline?: Baseline;
  compared?: Compared;
}

/** The comparison, which knows whether a gate failed. */
export const comparedIn = ({ compared, gates }: Pick<Outcome, 'compared' | 'gates'>): Compared | undefined =>
  compared && { ...compared, isBlocked: gates.some(({ passed }) => !passed) };

export interface Showing extends Discretion {
  withText: boolean;
}

/** Gives the function that names a metric. */
export function metricNames({ results }: Outcome, { withText }: Showing): (id: string) => string {
  const names = withText ? undefined : namelessMetrics(results.run.setup);
  return (id) => names?.get(id) ?? id;
}

export function shownGates(outcome: Outcome, showing: Showing): GateResult[] {
  const nameOf = metricNames(outcome, showing);
  return outcome.gates.map(({ metric, details, ...gate }) => ({
    ...gate,
    metric: metric && nameOf(metric),
    details: showing.withText ? details : [],
  }));
}
