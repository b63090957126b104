import { unique } from '../core/lists';
import type { Metric, Use } from '../core/metric';
import type { Port } from '../core/ports';
import type { Setup } from '../core/run';
import type { Mode } from '../core/score';

/** The models that a metric calls in this set-up. */
export function portsOf(metric: Metric, mode: Mode, { method, checker }: Pick<Setup, 'method' | 'checker'>): Port[] {
  const ports: Partial<Record<Use, Port[]>> = {
    checker: mode === 'judge' ? ['judge'] : method.secondOpinion ? ['entailer', 'judge'] : ['entailer'],
    sorter: checker ? ['entailer'] : [],
  };
  return unique((metric.uses[mode] ?? []).flatMap((use) => ports[use] ?? [use as Port]));
}
