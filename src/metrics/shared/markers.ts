import type { MarkerEvidence, Span } from '../../core/evidence';
import { textAt } from '../../text/structure/sentences';

export function markers(answer: string, type: MarkerEvidence['type'], spans: Span[]): MarkerEvidence[] {
  return spans.map((span) => ({
    kind: 'marker',
    type,
    text: textAt(answer, span),
    at: { field: 'answer', index: 0, ...span },
  }));
}
