// A record for each span, as Phoenix and OpenTelemetry's console exporter write them.
import type { Format } from '../logs/format';
import { pick, pickText, unpacked } from '../logs/values';
import { spanWith } from './attributes';
import { timeOf } from './span';
import { readTraces } from './traces';

const [TRACE, SPAN] = ['context.trace_id trace_id', 'context.span_id span_id'];

export const phoenix: Format = {
  name: 'OpenInference spans',
  accepts: (record) => [TRACE, SPAN, 'attributes span_kind'].every((paths) => pick(record, paths) !== undefined),
  read: (records, unit) =>
    readTraces(
      records.map(({ line, cells }) => {
        const frame = {
          line,
          traceId: pickText(cells, TRACE),
          id: pickText(cells, SPAN),
          parentId: pickText(cells, 'parent_id parent_span_id'),
          name: pickText(cells, 'name'),
          failed: /error/i.test(pickText(cells, 'status_code status.status_code status.code') ?? ''),
          start: timeOf(pickText(cells, 'start_time')),
          end: timeOf(pickText(cells, 'end_time')),
        };
        return spanWith(frame, unpacked(pick(cells, 'attributes')) ?? cells, pickText(cells, 'span_kind'));
      }),
      unit,
    ),
};
