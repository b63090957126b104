import { sourceWindows } from '../../checking/judge-checker';
import { factWords, SourceIndex, type SourceSentence } from '../../checking/source-index';
import type { Evidence, Place } from '../../core/evidence';
import { at, inTurn } from '../../core/lists';
import { defineMetric } from '../../core/metric';
import type { Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { quantities } from '../../text/quantities';
import { statements } from '../../text/statements';
import { isAmong, keysOf } from '../../text/words';
import { markers } from './reference-free';

/** Words that say what kind of thing is wanted; a source that gives the thing need not use them. */
const KIND_WORDS = /^(?:number|name|kind|type|many|much|long|far|tell|know|please|get|time)$/;
const ENOUGH_COVER = 0.8;

/** The sentence that has nearly all the words which the reference adds to the question, in a passage on the subject. */
function holdingReference(index: SourceIndex, reference: string, question: string): SourceSentence | undefined {
  const [asked, [claim]] = [factWords(question), statements(reference, question).claims];
  const askedKeys = keysOf(asked);
  const news = factWords(claim?.own ?? '').filter((word) => !isAmong(word, askedKeys));
  const onSubject = new Set(index.sentences.filter(({ keys }) => index.cover(asked, keys) > 0).map((one) => one.index));
  const units = quantities(claim?.own ?? '').flatMap(({ unit }) => unit ?? []);
  return index.sentences.find(
    (one) =>
      onSubject.has(one.index) &&
      index.cover(news, one.keys) >= ENOUGH_COVER &&
      units.every((wanted) => quantities(one.text).some(({ unit }) => unit === wanted)),
  );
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
    if (references.some((text) => statements(text, question).declined)) return { found: false, place };
    const [holding] = references.flatMap((text) => holdingReference(index, text, question) ?? []);
    if (holding) return { found: true, place: placeOf(holding) };
    return { found: index.cover(wanted, closest.keys) >= ENOUGH_COVER, place };
  }
  const ask = `${quoted('question', question)}Do the sources hold the answer to this question? Reply Yes or No.`;
  const replies = await inTurn(sourceWindows(index), (window) => ports.judge.choose(window, [ask], ['Yes', 'No']));
  return { found: replies.some((reply) => at(at(reply, 0), 0) > 0.5), place };
}

export const declined = defineMetric({
  id: 'declined',
  version: 2,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Declined to answer',
    asks: 'Does the answer decline, and if so, was it right to?',
    method:
      'An answer declines when it says that it has no answer and states nothing else: the value is then 1, so the mean is the share of declined answers. Given a question and passages, a refusal passes if the passages do not hold the answer, and is flagged if they do.',
    weakerInQuick:
      'Quick mode takes the passages to hold the answer when one sentence has nearly all the words of the question, or of the reference. A reference that declines makes the refusal right.',
    example:
      'A fax number is asked for and declined. With the number in the passages it is a wrong refusal; without, a right one.',
    blindSpots: 'Refusals are recognised by their wording, in English, Chinese and Korean.',
    versusRagas: 'Ragas folds evasive answers into answer relevance.',
  },
  scale: { min: 0, max: 1, better: 'neither', threshold: 0.5 },
  needs: ['answer'],
  uses: { quick: [], judge: ['judge'] },
  async measure({ answer, question, contexts, reference = [] }, ports) {
    const { declined: declines, refusals } = statements(answer, question);
    const held = declines && question && contexts ? await answerIn(contexts, question, reference, ports) : undefined;
    return { declines, held, refusals: markers(answer, 'refusal', refusals) };
  },
  score({ declines, held, refusals }) {
    const evidence: Evidence[] = [...refusals];
    if (held?.found && held.place) {
      evidence.push({ kind: 'passage', index: held.place.index, grade: 1, useful: true, best: held.place });
    }
    const band = !declines ? 'answered' : !held ? 'declined' : held.found ? 'wrong refusal' : 'right refusal';
    return { value: Number(declines), pass: !declines || held?.found === false, band, evidence };
  },
});
