import { sourceWindows } from '../../checking/judge-checker';
import { factWords, SourceIndex, type SourceSentence } from '../../checking/source-index';
import { statements } from '../../checking/statements';
import type { Evidence, Place } from '../../core/evidence';
import { at, inTurn } from '../../core/lists';
import { defineMetric } from '../../core/metric';
import type { Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { wordCover } from '../../text/wording/words';
import { answerStatements, checkClaims } from '../shared/claims';
import { markers } from '../shared/markers';
import { sourcesIn } from '../shared/sources';

/** Words that say what kind of thing is wanted; a source that gives the thing need not use them. */
const KIND_WORDS = /^(?:number|name|kind|type|many|much|long|far|tell|know|please|get|time)$/;
/** A close call is no ground for calling a refusal wrong. */
const SURE_ENOUGH = 0.65;
const ENOUGH_COVER = 0.8;

/** Whether the passages support a reference, and where. A reference that declines is supported nowhere. */
async function referenceIn(contexts: string[], question: string, reference: string, ports: Ports) {
  const { claims } = await statements(reference, question, ports.sorter);
  const subject = { field: 'reference', index: 0, text: reference } as const;
  const [opening] = await checkClaims(claims.slice(0, 1), subject, sourcesIn('contexts', contexts), question, ports);
  const place = opening?.sources[0];
  // A terse reference such as "$4" is found in any passage that has the figure, so the passage must be on the subject.
  const isOnSubject = place !== undefined && wordCover(question, at(contexts, place.index)) > 0;
  return { found: isOnSubject && (opening?.probability ?? 0) >= SURE_ENOUGH, place };
}

const placeOf = ({ index, start, end }: SourceSentence): Place => ({ field: 'contexts', index, start, end });

/** Whether the contexts answer the question, and the sentence that comes closest. */
async function answerIn(
  contexts: string[],
  question: string,
  references: string[],
  ports: Ports,
): Promise<{ found: boolean; place?: Place }> {
  const index = new SourceIndex(contexts);
  const wanted = factWords(question).filter(({ text }) => !KIND_WORDS.test(text));
  const [closest] = index.closest(wanted.map(({ text }) => text).join(' '));
  if (!closest) return { found: false };
  const place = placeOf(closest);
  if (ports.mode === 'quick') {
    if (references.length && ports.checkerName) {
      const readings = await inTurn(references, (reference) => referenceIn(contexts, question, reference, ports));
      return readings.find(({ found }) => found) ?? { found: false, place };
    }
    return { found: index.cover(wanted, closest.keys) >= ENOUGH_COVER, place };
  }
  const ask = `${quoted('question', question)}Do the sources hold the answer to this question? Reply Yes or No.`;
  const replies = await inTurn(sourceWindows(index), (window) => ports.judge.choose(window, [ask], ['Yes', 'No']));
  return { found: replies.some((reply) => at(at(reply, 0), 0) > 0.5), place };
}

export const declined = defineMetric({
  id: 'declined',
  version: 4,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Declined to answer',
    asks: 'Does the answer decline, and if so, was it right to?',
    method:
      'An answer declines when it says that it has no answer and states nothing else: the value is then 1, so the mean is the share of declined answers. Given a question and passages, a refusal passes if the passages do not hold the answer, and is flagged if they do.',
    weakerInQuick:
      'Quick mode takes the passages to hold the answer when they support the reference’s opening claim or, with no reference, when one sentence has nearly all the words of the question. A reference that declines makes the refusal right.',
    example:
      'A fax number is asked for and declined. With the number in the passages it is a wrong refusal; without, a right one.',
    blindSpots:
      'An answer that declines and then states one fact counts as answered. A run that loads no checker tells refusals by their words alone, and errs more.',
    versusRagas: 'Ragas folds evasive answers into answer relevance.',
  },
  scale: { min: 0, max: 1, better: 'neither', threshold: 0.5 },
  needs: ['answer'],
  uses: { quick: ['sorter'], judge: ['judge'] },
  async measure(sample, ports) {
    const { answer, question, contexts, reference = [] } = sample;
    const { declined: declines, refusals } = await answerStatements(sample, ports);
    const held = declines && question && contexts ? await answerIn(contexts, question, reference, ports) : undefined;
    return { declines, held, isEmpty: !/[\p{L}\p{N}]/u.test(answer), refusals: markers(answer, 'refusal', refusals) };
  },
  score({ declines, held, isEmpty, refusals }) {
    const evidence: Evidence[] = [...refusals];
    if (held?.found && held.place) {
      evidence.push({ kind: 'passage', index: held.place.index, grade: 1, useful: true, best: held.place });
    }
    const band = isEmpty
      ? 'empty'
      : !declines
        ? 'answered'
        : !held
          ? 'declined'
          : held.found
            ? 'wrong refusal'
            : 'right refusal';
    return {
      value: Number(declines),
      pass: !declines || held?.found === false,
      band,
      evidence,
      ...(isEmpty && { parts: { empty: 1 } }),
    };
  },
});
