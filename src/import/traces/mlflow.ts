// MLflow's traces, as `Trace.to_json` and a saved `search_traces` hold them, in its versions 2 and 3.
import type { Format } from '../logs/format';
import { pick, pickItems, pickText, unpacked } from '../logs/values';
import type { Fields, TableRow } from '../table';
import { spanWith } from './attributes';
import { timeOf, type TraceSpan } from './span';
import { readTraces } from './traces';

const SPANS = 'data.spans spans trace.data.spans';
const ID = 'info.trace_id info.request_id trace_id request_id';

function spanOf(span: unknown, line: number, traceId: string | undefined): TraceSpan {
  const frame = {
    line,
    traceId,
    id: pickText(span, 'span_id context.span_id'),
    parentId: pickText(span, 'parent_span_id parent_id'),
    name: pickText(span, 'name'),
    failed: /error/i.test(pickText(span, 'status.code status_code') ?? ''),
    start: timeOf(pickText(span, 'start_time_unix_nano start_time')),
    end: timeOf(pickText(span, 'end_time_unix_nano end_time')),
  };
  return spanWith(frame, pick(span, 'attributes'));
}

/** The values of a trace's assessments of one kind, by name. */
function assessed(record: Fields, kind: 'feedback' | 'expectation'): Fields {
  const values = pickItems(record, 'info.assessments assessments').flatMap((one) => {
    const value = pick(one, `${kind}.value ${kind}.serialized_value.value`);
    const name = pickText(one, 'assessment_name name');
    return name && value !== undefined && pick(one, 'valid') !== false ? [[name, unpacked(value)] as const] : [];
  });
  return Object.fromEntries(values);
}

function spansOf({ line, cells }: TableRow): TraceSpan[] {
  const traceId = pickText(cells, ID) ?? String(line);
  const spans = pickItems(cells, SPANS).map((span) => spanOf(span, line, traceId));
  const root = spans.find(({ parentId }) => !parentId);
  const { expected_response: reference, ...expectations } = assessed(cells, 'expectation');
  const metadata = pick(cells, 'info.trace_metadata trace_metadata info.request_metadata request_metadata');
  const whole: TraceSpan = {
    ...(root ?? { line, traceId, id: traceId, kind: 'other' }),
    input: root?.input ?? pick(cells, 'request data.request'),
    output: root?.output ?? pick(cells, 'response data.response'),
    lacksSteps: !spans.length,
    reference,
    columns: {
      ...root?.columns,
      ...expectations,
      ...assessed(cells, 'feedback'),
      session: pickText(metadata, 'mlflow.trace.session'),
    },
  };
  return [whole, ...spans.filter((span) => span !== root)];
}

export const mlflow: Format = {
  name: 'MLflow traces',
  accepts: (record) =>
    pick(record, ID) !== undefined &&
    (pick(pickItems(record, SPANS)[0], 'attributes.mlflow') !== undefined ||
      ['request', 'response', 'spans'].every((key) => Object.hasOwn(record, key))),
  read: (records, unit) => readTraces(records.flatMap(spansOf), unit),
};
