import type { Format } from '../logs/format';
import { pick, pickItems, pickNumber, pickText } from '../logs/values';
import { kindNamed, timeOf, type TraceSpan } from './span';
import { readTraces } from './traces';

/** A run, and those nested in it. */
function spansOf(run: unknown, line: number, parent?: TraceSpan): TraceSpan[] {
  const [id, parentId] = [pickText(run, 'id run_id'), pickText(run, 'parent_run_id') ?? parent?.id];
  const metadata = pick(run, 'extra.metadata metadata');
  const span: TraceSpan = {
    line,
    traceId: pickText(run, 'trace_id') ?? parent?.traceId ?? (parentId ? undefined : id),
    id,
    parentId,
    name: pickText(run, 'name'),
    kind: kindNamed(pickText(run, 'run_type')),
    input: pick(run, 'inputs'),
    output: pick(run, 'outputs'),
    failed: pick(run, 'error') !== undefined,
    start: timeOf(pickText(run, 'start_time')),
    end: timeOf(pickText(run, 'end_time')),
    tokens: pickNumber(run, 'total_tokens'),
    cost: pickNumber(run, 'total_cost'),
    // A run's own session_id is its project.
    columns: {
      model: pickText(metadata, 'ls_model_name'),
      session: pickText(metadata, 'thread_id session_id conversation_id'),
      release: pickText(metadata, 'revision_id'),
    },
  };
  return [span, ...pickItems(run, 'child_runs').flatMap((child) => spansOf(child, line, span))];
}

export const langsmith: Format = {
  name: 'LangSmith runs',
  accepts: (record) =>
    pick(record, 'run_type dotted_order') !== undefined && pick(record, 'trace_id child_runs') !== undefined,
  read: (records, unit) =>
    readTraces(
      records.flatMap(({ line, cells }) => spansOf(cells, line)),
      unit,
    ),
};
