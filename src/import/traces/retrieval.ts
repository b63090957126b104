// What a trace's searches came to, after any reranking.
import { grouped } from '../../core/lists';
import { sourcesIn, type Sources } from '../logs/passages';
import type { TraceSpan } from './span';

/** A step that is traced by hand often has no kind, only a name. */
const NAMED_AS_RETRIEVER =
  /retriev|search|lookup|vector|rerank|(?:get|fetch|find|load)[\W_]?(?:relevant|doc|context|chunk)/i;
const NAMED_AS_RERANKER = /re-?rank/i;

export const isNamedAsRetriever = ({ kind, name = '' }: TraceSpan): boolean =>
  kind === 'other' && NAMED_AS_RETRIEVER.test(name);

interface Step extends Sources {
  span: TraceSpan;
}

const reranks = ({ span, passages }: Step): boolean =>
  passages.length > 0 && (span.kind === 'reranker' || NAMED_AS_RERANKER.test(span.name ?? ''));

/** What a reranker keeps takes the place of all that was found since the one before it. */
function afterReranking(steps: Step[]): Step[] {
  const kept: Step[] = [];
  for (const step of steps) {
    const holdsAll = (earlier: Step): boolean =>
      step.passages.every(({ text }) => earlier.passages.some((passage) => passage.text === text));
    if (reranks(step)) for (let last; (last = kept.at(-1)) && (!reranks(last) || holdsAll(last));) kept.pop();
    if (step.span.kind !== 'reranker' || reranks(step)) kept.push(step);
  }
  return kept;
}

/** A step around other searches has the last word, unless it only wraps or formats what they found. */
function outcomeOfGroup(outer: TraceSpan, steps: Step[]): Step[] {
  const own = steps.find(({ span }) => span === outer);
  const inner = afterReranking(steps.filter((step) => step !== own));
  const found = new Set(inner.flatMap(({ passages }) => passages.map(({ text }) => text)));
  const isFinal = own?.passages.length && (outer.kind !== 'other' || own.passages.every(({ text }) => found.has(text)));
  return own && (isFinal || !found.size) ? [own, ...(own.passages.length ? [] : inner)] : inner;
}

/** `spans` are the searches in order of time. `ancestorsOf` gives the spans around one, the nearest first. */
export function retrievalOf(
  spans: readonly TraceSpan[],
  ancestorsOf: (span: TraceSpan) => TraceSpan[],
): Sources & { candidates: Sources['passages']; isRecorded: boolean } {
  const searches = new Set(spans);
  const steps = spans.map((span): Step => ({ span, ...sourcesIn(span.output) }));
  const groups = grouped(steps, ({ span }) => ancestorsOf(span).findLast((outer) => searches.has(outer)) ?? span);
  const outcomes = [...groups].flatMap(([outer, own]) => outcomeOfGroup(outer, own));
  const final = afterReranking(outcomes);
  const typed = steps.filter(({ span }) => span.kind !== 'other');
  return {
    passages: final.flatMap(({ passages }) => passages),
    pointers: final.flatMap(({ pointers }) => pointers),
    candidates: [...final, ...outcomes, ...typed].flatMap(({ passages }) => passages),
    isRecorded: !typed.length || steps.some(({ span }) => span.output !== undefined || span.failed),
  };
}
