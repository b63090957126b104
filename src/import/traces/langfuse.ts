import type { Format } from '../logs/format';
import { pick, pickItems, pickNumber, pickText } from '../logs/values';
import { isRecord, type Fields, type TableRow } from '../table';
import { spanWith } from './attributes';
import { kindNamed, timeOf, toolNamed, type TraceSpan } from './span';
import { readTraces } from './traces';

const isObservation = (record: unknown): boolean =>
  pick(record, 'traceId') !== undefined &&
  /^(?:SPAN|GENERATION|EVENT|AGENT|TOOL|CHAIN|RETRIEVER|EMBEDDING|GUARDRAIL|EVALUATOR)$/.test(
    pickText(record, 'type') ?? '',
  );

function observationOf(observation: unknown, line: number, traceId?: string): TraceSpan {
  // What came in through OpenTelemetry keeps its attributes.
  const attributes = pick(observation, 'metadata.attributes');
  const attributed: TraceSpan = attributes ? spanWith({ line }, attributes) : { line, kind: 'other' };
  const [label, typed] = [pickText(observation, 'name'), kindNamed(pickText(observation, 'type'))];
  const kind = typed === 'other' ? attributed.kind : typed;
  return {
    line,
    traceId: pickText(observation, 'traceId') ?? traceId,
    id: pickText(observation, 'id'),
    parentId: pickText(observation, 'parentObservationId'),
    name: kind === 'tool' ? (attributed.name ?? toolNamed(label)) : label,
    kind,
    callId: attributed.callId,
    input: pick(observation, 'input') ?? attributed.input,
    output: pick(observation, 'output') ?? attributed.output,
    system: attributed.system,
    failed: pick(observation, 'level') === 'ERROR',
    start: timeOf(pickText(observation, 'startTime')),
    end: timeOf(pickText(observation, 'endTime')),
    tokens: pickNumber(observation, 'usageDetails.total usage.total totalTokens totalUsage'),
    cost: pickNumber(observation, 'costDetails.total calculatedTotalCost totalCost'),
    columns: { model: pickText(observation, 'model providedModelName'), session: pickText(observation, 'sessionId') },
  };
}

/** Ratings and other tools' scores, as a column for each name. */
const scoresOf = (record: unknown): Fields =>
  Object.fromEntries(
    pickItems(record, 'scores trace.scores').flatMap((score) => {
      const name = pickText(score, 'name');
      return name ? [[`score_${name}`, pick(score, 'stringValue value')]] : [];
    }),
  );

function spansOf({ line, cells }: TableRow): TraceSpan[] {
  if (isObservation(cells)) return [observationOf(cells, line)];
  const trace = isRecord(pick(cells, 'trace')) ? pick(cells, 'trace') : cells;
  const id = pickText(trace, 'id');
  const seconds = pickNumber(trace, 'latency');
  const whole: TraceSpan = {
    ...observationOf(trace, line, id),
    kind: 'other',
    lacksSteps: pickItems(cells, 'observations trace.observations').some((one) => typeof one === 'string'),
    start: timeOf(pickText(trace, 'timestamp')),
    columns: {
      latency_ms: seconds && Math.round(1000 * seconds),
      session: pickText(trace, 'sessionId'),
      release: pickText(trace, 'release version'),
      environment: pickText(trace, 'environment'),
      ...scoresOf(cells),
    },
  };
  // The list inside a trace may hold only stubs or ids, and the one beside it the observations themselves.
  const observations = pickItems(cells, 'observations trace.observations').filter((one) => typeof one !== 'string');
  return [whole, ...observations.map((one) => observationOf(one, line, isRecord(one) ? id : undefined))];
}

export const langfuse: Format = {
  name: 'Langfuse traces',
  accepts: (record) =>
    isObservation(record) ||
    (pick(record, 'trace.id id') !== undefined &&
      (pick(record, 'trace.input trace.observations observations.0.type htmlPath') !== undefined ||
        ['timestamp', 'input', 'bookmarked'].every((key) => pick(record, key) !== undefined))),
  read: (records, unit) => readTraces(records.flatMap(spansOf), unit),
};
