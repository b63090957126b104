import { LOST_RESULT } from '../core/conversation';
import type { Metric } from '../core/metric';
import type { Field, Sample } from '../core/sample';
import { lacks } from './plan';

/** Whether a metric would judge this row by sources that the file does not hold whole. */
export function needsUnreadSources(metric: Metric, sample: Sample): boolean {
  const { unread_sources: unread, reference_tool_calls: expected } = sample;
  if (!unread?.length) return false;
  // With no expected calls, arguments are traced to the sources. A call's own result is not one of those.
  if (metric.id === 'tool_arguments') return !expected && unread.some((kind) => kind !== LOST_RESULT);
  // Calls can stand in for passages, but not for the sources that were lost.
  const has = (field: Field): boolean => field !== 'tool_calls' && sample[field] !== undefined;
  const lacking = (hasPassages: boolean): boolean =>
    lacks(metric, (field) => (field === 'contexts' ? hasPassages : has(field))) !== undefined;
  return lacking(false) && !lacking(true);
}
