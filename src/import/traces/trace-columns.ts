// What a trace gives to slice by.
import { sum } from '../../core/lists';
import { keptApart } from '../logs/conversations';
import { filled } from '../logs/values';
import type { Fields } from '../table';
import type { TraceSpan } from './span';

const YEAR_2000 = Date.UTC(2000, 0);

function totalOf(spans: readonly TraceSpan[], key: 'tokens' | 'cost'): number | undefined {
  // A parent may repeat the sum of its model calls.
  const amounts = (some: readonly TraceSpan[]): number[] => some.flatMap((span) => span[key] ?? []);
  const ofModels = amounts(spans.filter(({ kind }) => kind === 'model'));
  return ofModels.length ? Number(sum(ofModels).toPrecision(10)) : amounts(spans)[0];
}

export function columnsOf(spans: readonly TraceSpan[], model: TraceSpan | undefined): Fields {
  const first = spans.reduce((least, { start = Infinity }) => Math.min(least, start), Infinity);
  const last = spans.reduce((most, { end = -Infinity }) => Math.max(most, end), -Infinity);
  const known = [...spans.toReversed(), model].flatMap((span) => Object.entries(filled(span?.columns ?? {})));
  return filled({
    // A clock that counts from the start of a process gives no date.
    time: first > YEAR_2000 ? new Date(first).toJSON() : undefined,
    latency_ms: last >= first ? Math.round(last - first) : undefined,
    tokens: totalOf(spans, 'tokens'),
    cost: totalOf(spans, 'cost'),
    ...keptApart(Object.fromEntries(known)),
  });
}
