import { grouped } from '../../core/lists';
import { LIMITS } from '../limits';
import { readingOf, type Threaded } from '../logs/conversations';
import { counting, naming, type Reading } from '../logs/format';
import { Thread } from '../logs/thread';
import { filled, pickText } from '../logs/values';
import type { Table } from '../table';
import { exchangeOf } from './exchange';
import type { TraceSpan } from './span';

type Parents = (span: TraceSpan) => TraceSpan | undefined;

function hasCycle(spans: readonly TraceSpan[], parentOf: Parents): boolean {
  const reachedFrom = new Map<TraceSpan, TraceSpan>();
  return spans.some((first) => {
    let span: TraceSpan | undefined = first;
    if (reachedFrom.has(first)) return false;
    for (; span && !reachedFrom.has(span); span = parentOf(span)) reachedFrom.set(span, first);
    return span !== undefined && reachedFrom.get(span) === first;
  });
}

function ancestorsOf(spans: readonly TraceSpan[], parentOf: Parents): Set<TraceSpan> {
  const found = new Set<TraceSpan>();
  for (const first of spans)
    for (let span = parentOf(first); span && !found.has(span); span = parentOf(span)) found.add(span);
  return found;
}

/** A model that grades the answer, or guards it, did not write it. */
function withoutGrading(spans: TraceSpan[]): TraceSpan[] {
  const children = grouped(spans, ({ parentId }) => parentId);
  const grading = new Set(spans.filter(({ kind }) => kind === 'grader'));
  for (const { id } of grading) for (const child of (id && children.get(id)) || []) grading.add(child);
  return spans.filter((span) => !grading.has(span));
}

const byStart = <T extends { start?: number }>(items: T[]): T[] =>
  items.every(({ start }) => start !== undefined) ? items.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0)) : items;

/** An export in pages repeats spans, and LangSmith sends a run's start and its end apart. */
function merged(spans: TraceSpan[]): Map<string | number, TraceSpan> {
  const byId = new Map<string | number, TraceSpan>();
  for (const [index, span] of spans.entries()) {
    const earlier = byId.get(span.id ?? index);
    byId.set(
      span.id ?? index,
      earlier
        ? {
            ...earlier,
            ...filled(span),
            kind: span.kind === 'other' ? earlier.kind : span.kind,
            failed: earlier.failed || span.failed,
            columns: { ...earlier.columns, ...filled(span.columns ?? {}) },
          }
        : span,
    );
  }
  return byId;
}

/** The depth is bounded, so that a cycle ends. */
function lineageOf(span: TraceSpan, parentOf: Parents): TraceSpan[] {
  const found: TraceSpan[] = [];
  for (let outer = parentOf(span); outer && found.length < LIMITS.depth; outer = parentOf(outer)) found.push(outer);
  return found;
}

function traceOf(id: string, given: TraceSpan[]) {
  const byId = merged(given);
  const all = byStart([...byId.values()]);
  const parentOf: Parents = ({ parentId }) => byId.get(parentId ?? '');
  const spans = withoutGrading(all);
  const orphans = spans.filter((span) => span.parentId && !parentOf(span));
  const roots = spans.filter(({ parentId }) => !parentId);
  const aboveModel = ancestorsOf(
    spans.filter(({ kind }) => kind === 'model'),
    parentOf,
  );
  // With its root missing, the span that holds the model calls stands in. Of several roots, so does that one.
  const tops = (roots.length ? roots : orphans).filter(
    (span, _, all) => (all.length === 1 && roots.length > 0) || aboveModel.has(span) || span.id === id,
  );
  const [line, start] = [given[0]?.line ?? 0, spans.find((span) => span.start)?.start];
  const faults = { isPartial: orphans.length > 0, isCyclic: hasCycle(spans, parentOf) };
  const exchange = exchangeOf({
    spans,
    roots: tops.slice(0, 3),
    aboveModel,
    ancestorsOf: (span) => lineageOf(span, parentOf),
  });
  return { id, line, start, ...faults, exchange };
}

/** A row for each trace. The traces of one session are the turns of a conversation. */
export function readTraces(spans: readonly TraceSpan[], unit: Table['unit']): Reading {
  const whole = spans.filter(({ traceId }) => traceId);
  const traces = [...grouped(whole, ({ traceId = '' }) => traceId)].map(([id, own]) => traceOf(id, own));
  const spoken = traces.filter(({ exchange }) => exchange.question ?? exchange.answer);
  const sessions = grouped(spoken, (trace) => pickText(trace.exchange.columns, 'session') ?? trace);
  const threads = [...sessions].map(([session, own]): Threaded => {
    const thread = new Thread();
    for (const { id, exchange } of byStart(own)) {
      const { past, messages, answer, columns, wasShown } = exchange;
      for (const message of [...(thread.rows.length ? [] : past), ...messages]) thread.add(message, true);
      thread.reply(answer, { id, ...columns }, wasShown);
    }
    return { line: own[0]?.line ?? 0, id: typeof session === 'string' ? session : undefined, thread };
  });
  const ids = (test: (trace: (typeof traces)[number]) => unknown): string[] => traces.filter(test).map(({ id }) => id);
  const broken = spans
    .filter(({ traceId }) => !traceId)
    .map(({ id, name, line }) => id ?? name ?? `${unit.toLowerCase()} ${line}`);
  return readingOf(threads, [
    ...naming(
      'Traces with a question and no answer',
      ids(({ exchange }) => exchange.question && !exchange.answer),
    ),
    ...naming(
      'Traces with no question and no answer, which give no row',
      ids(({ exchange }) => !(exchange.question ?? exchange.answer)),
    ),
    ...naming(
      'Traces with a span whose parent is not in the file',
      ids(({ isPartial }) => isPartial),
    ),
    ...naming(
      'Traces whose spans form a cycle',
      ids(({ isCyclic }) => isCyclic),
    ),
    ...naming(
      'Traces whose recorded prompt holds none of what their steps found, so the steps’ results were taken as the sources',
      ids(({ exchange }) => exchange.isFilledIn),
    ),
    ...naming(
      'Traces with retrieved text that the answering model was not shown, and which was left out',
      ids(({ exchange }) => exchange.hasUnshown),
    ),
    ...counting(
      'Steps that are not known to be a model call, a search or a tool, and were not read',
      traces.flatMap(({ exchange }) => exchange.unknownSteps),
    ),
    ...naming('Broken spans, which name no trace and were left out', broken),
  ]);
}
