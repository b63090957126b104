import { plain } from './plain';
import type { Segment } from './segments';
import { textAt } from './sentences';
import { estimateTokens, lastTokens, pieces } from '../token-budget';

const LEAD_TOKENS = 50;

/** A segment in pieces of about `limit` tokens at most, each with the same heading and lead. */
export function cutToSize(source: string, segment: Segment, limit: number): Segment[] {
  const framed = { ...segment, lead: segment.lead && lastTokens(segment.lead, LEAD_TOKENS) };
  if (estimateTokens(segment.own) <= limit) return [framed];
  // A table's row reads otherwise than it is written, so its pieces keep the place of the whole.
  const isAsWritten = plain(textAt(source, segment)) === plain(segment.own);
  return isAsWritten
    ? pieces(source, segment, limit).map((span) => ({ ...framed, ...span, own: plain(textAt(source, span)) }))
    : pieces(segment.own, { start: 0, end: segment.own.length }, limit).map((span) => ({
        ...framed,
        own: textAt(segment.own, span),
      }));
}
