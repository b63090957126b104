// OTLP JSON, Tempo and Jaeger: spans whose attributes are lists of keys and values.
import type { Format } from '../logs/format';
import { pick, pickItems, pickNumber, pickText } from '../logs/values';
import { isRecord, type Fields } from '../table';
import { spanWith } from './attributes';
import { timeOf, type TraceSpan } from './span';
import { readTraces } from './traces';

const RESOURCES = 'resourceSpans batches trace.resourceSpans result.resourceSpans';

function plainValue(value: unknown): unknown {
  if (!isRecord(value)) return value;
  if (pick(value, 'arrayValue')) return pickItems(value, 'arrayValue.values').map(plainValue);
  if (pick(value, 'kvlistValue')) return recordOf(pickItems(value, 'kvlistValue.values'));
  return pick(value, 'stringValue intValue doubleValue boolValue');
}

const recordOf = (pairs: unknown[]): Fields =>
  Object.fromEntries(pairs.map((pair) => [pickText(pair, 'key') ?? '', plainValue(pick(pair, 'value'))]));

function otlpSpan(span: unknown, resource: unknown, line: number): TraceSpan {
  // Some libraries put the prompt and the reply into events.
  const pairs = [resource, ...pickItems(span, 'events'), span].flatMap((one) => pickItems(one, 'attributes'));
  const frame = {
    line,
    traceId: pickText(span, 'traceId'),
    id: pickText(span, 'spanId'),
    parentId: pickText(span, 'parentSpanId')?.replace(/^0+$/, ''),
    name: pickText(span, 'name'),
    failed: /^2$|ERROR/.test(pickText(span, 'status.code') ?? ''),
    start: timeOf(pickText(span, 'startTimeUnixNano')),
    end: timeOf(pickText(span, 'endTimeUnixNano')),
  };
  return spanWith(frame, recordOf(pairs));
}

export const otlp: Format = {
  name: 'OpenTelemetry traces',
  accepts: (record) => pick(pickItems(record, RESOURCES)[0], 'scopeSpans instrumentationLibrarySpans') !== undefined,
  read: (records, unit) =>
    readTraces(
      records.flatMap(({ line, cells }) =>
        pickItems(cells, RESOURCES).flatMap((batch) =>
          pickItems(batch, 'scopeSpans instrumentationLibrarySpans')
            .flatMap((scope) => pickItems(scope, 'spans'))
            .map((span) => otlpSpan(span, pick(batch, 'resource'), line)),
        ),
      ),
      unit,
    ),
};

function jaegerSpan(span: unknown, trace: Fields, line: number): TraceSpan {
  const process = pick(span, 'process') ?? pick(trace, `processes.${pickText(span, 'processID')}`);
  const tags = recordOf([process, span].flatMap((one) => pickItems(one, 'tags')));
  const start = timeOf(pickText(span, 'startTime'));
  const frame = {
    line,
    traceId: pickText(span, 'traceID') ?? (isRecord(span) ? pickText(trace, 'traceID') : undefined),
    id: pickText(span, 'spanID'),
    parentId: pickText(span, 'references.0.spanID parentSpanID'),
    name: pickText(span, 'operationName'),
    failed: tags.error === true || tags['otel.status_code'] === 'ERROR',
    start,
    end: start && start + (pickNumber(span, 'duration') ?? 0) / 1000,
  };
  return spanWith(frame, tags);
}

export const jaeger: Format = {
  name: 'Jaeger traces',
  accepts: (record) => pick(record, 'spans.0.operationName') !== undefined,
  read: (records, unit) =>
    readTraces(
      records.flatMap(({ line, cells }) => pickItems(cells, 'spans').map((span) => jaegerSpan(span, cells, line))),
      unit,
    ),
};
