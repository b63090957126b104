// Lessons from the public sets, from the rows that are set aside for training.
import { segmentsToCheck } from '../../src/checking/statements';
import { overlaps, type Span } from '../../src/core/evidence';
import { at, best, grouped } from '../../src/core/lists';
import { plain } from '../../src/text/structure/plain';
import { inFull, type Segment } from '../../src/text/structure/segments';
import { textAt } from '../../src/text/structure/sentences';
import { wordCover } from '../../src/text/wording/words';
import { spansOf, type LabelledRow } from '../labelled';
import { difference, inSequence, type Lesson, type Reply, type Sentence } from './lesson';

/** These sets do not label roles. Sentences with such words may be manners or refusals, and are not used to teach them. */
const ROLE_IN_DOUBT = /passage|summary|sure|hope|unable|inform|question|mention|provide|please|consult|[:?!]$/i;
/** So that no one table fills a batch. */
const MOST_FROM_ONE_SOURCE = 24;

const roleOf = (own: string): Sentence['role'] => (ROLE_IN_DOUBT.test(own) || own.length < 25 ? undefined : 'claim');

function markedIn(segment: Segment, answer: string, spans: Span[]): Span[] | undefined {
  const found = spans.flatMap((span) => {
    const marked = plain(
      textAt(answer, { start: Math.max(span.start, segment.start), end: Math.min(span.end, segment.end) }),
    );
    const start = inFull(segment).lastIndexOf(marked);
    return marked && start >= 0 ? [{ start, end: start + marked.length }] : [];
  });
  return found.length ? found : undefined;
}

function fromSpans(row: LabelledRow): Sentence[] {
  const [spans, unchecked] = [spansOf(row, row.unsupported_spans ?? row.spans), spansOf(row, row.unchecked_spans)];
  return inSequence(
    segmentsToCheck(row.answer).map((segment) => {
      const [sentence, own] = [
        { text: inFull(segment), role: roleOf(segment.own) },
        spans.filter((span) => overlaps(span, segment)),
      ];
      if (own.length) return { ...sentence, supported: false, faults: markedIn(segment, row.answer, own) };
      const hasFalseLead = segment.borrowed?.some((lead) => spans.some((span) => overlaps(span, lead)));
      const isUnknown = hasFalseLead || unchecked.some((span) => overlaps(span, segment));
      return isUnknown ? sentence : { ...sentence, supported: true, truth: sentence.text };
    }),
  );
}

/** The edited sentence of each row, in the place of its original. */
function fromEdits(rows: LabelledRow[]): Sentence[] {
  const texts = (answer = ''): string[] => segmentsToCheck(answer).map(inFull);
  return [...grouped(rows, ({ original_answer }) => original_answer)].flatMap(([original, edits]) => {
    const originals = inSequence(texts(original).map((text): Sentence => ({ text, role: 'claim', supported: true })));
    const edited = edits.flatMap(({ answer, label }): Sentence[] => {
      const [text, ...others] = texts(answer).filter((one) => !originals.some((known) => known.text === one));
      // With several sentences edited, the label does not say which is false.
      if (!text || (!label && others.length)) return [];
      const twin = best(originals, (one) => wordCover(text, one.text));
      return [{ text, after: twin.after, supported: label === 1, faults: difference(text, twin.text) }];
    });
    return [...originals, ...edited];
  });
}

function fromClaim({ answer, label, relation }: LabelledRow): Sentence[] {
  const [segment, ...others] = segmentsToCheck(answer);
  if (!segment || others.length) return [];
  const contradicted = relation ? relation === 'contradicted' : undefined;
  return [{ text: inFull(segment), role: roleOf(segment.own), supported: label === 1, contradicted }];
}

function repliesTo(rows: LabelledRow[]): Reply[] {
  const { question, original_answer, unsupported_spans, set } = at(rows, 0);
  if (original_answer) return [{ question, sentences: fromEdits(rows) }];
  if (unsupported_spans || set === 'qa-feedback') return rows.map((row) => ({ question, sentences: fromSpans(row) }));
  return [{ question, sentences: rows.slice(0, MOST_FROM_ONE_SOURCE).flatMap(fromClaim) }];
}

export function publicLessons(rows: LabelledRow[]): Lesson[] {
  return [...grouped(rows, ({ contexts }) => contexts.join('\n')).values()].map((ofSource) => ({
    sources: at(ofSource, 0).contexts,
    replies: [...grouped(ofSource, ({ question }) => question).values()]
      .slice(0, MOST_FROM_ONE_SOURCE / 2)
      .flatMap(repliesTo)
      .filter(({ sentences }) => sentences.length),
  }));
}
