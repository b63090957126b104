import { sourceWindows } from '../../checking/judge-checker';
import { SourceIndex } from '../../checking/source-index';
import { statements } from '../../checking/statements';
import { evidenceOf, type Evidence, type Place } from '../../core/evidence';
import { at, best, inTurn } from '../../core/lists';
import { defineMetric, type Reading } from '../../core/metric';
import type { Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import type { Sample, SampleWith } from '../../core/sample';
import { outcomesOf } from '../conversation/tools-worked';
import { askedInFull } from '../shared/earlier-sentences';
import { markers } from '../shared/markers';
import { statementsAndRefusal } from '../shared/refusal';
import { sufficiencyOf } from '../shared/search';
import { placeIn, retrieved } from '../shared/sources';

/** Whether the sources answer the question, and the sentence that comes closest. Older versions kept no probability. */
interface Held {
  found: boolean;
  probability?: number;
  place?: Place;
}

async function byReader(sample: SampleWith<'question'>, ports: Ports): Promise<Held> {
  const { probability, evidence } = await sufficiencyOf(sample, ports);
  const passages = evidenceOf(evidence, 'passage');
  const place = passages.length ? best(passages, ({ grade }) => grade).best : undefined;
  return { found: probability >= 0.5, probability, place };
}

async function byJudge(sample: Sample, { judge }: Ports): Promise<Held> {
  const [sources, question] = [retrieved(sample), askedInFull(sample)];
  const index = new SourceIndex(sources.map(({ text }) => text));
  if (!index.sentences.length) return { found: false };
  const ask = `${quoted('question', question)}Do the sources hold the answer to this question? Reply Yes or No.`;
  const replies = await inTurn(sourceWindows(index), (window) => judge.choose(window, [ask], ['Yes', 'No']));
  const [probability, [closest]] = [Math.max(...replies.map((reply) => at(at(reply, 0), 0))), index.spansFor(question)];
  return { found: probability > 0.5, probability, place: closest && placeIn(sources, closest) };
}

/** Nothing where the row or the run cannot tell. */
async function answerIn(sample: Sample, ports: Ports): Promise<Held | undefined> {
  const { question, contexts, reference = [], tool_calls: calls = [], unread_sources: unread } = sample;
  if (outcomesOf(calls).some(({ sound }) => !sound)) return { found: false };
  const expected = await inTurn(reference, (text) => statements(text, question, ports.sorter));
  if (expected.some(({ declined: declines }) => declines)) return { found: false };
  if (!question || unread?.length || !(contexts ?? retrieved(sample).length)) return undefined;
  if (ports.mode === 'judge') return byJudge(sample, ports);
  return ports.checkerName && byReader({ ...sample, question }, ports);
}

export const declined = defineMetric({
  id: 'declined',
  version: 5,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Declined to answer',
    asks: 'Does the answer decline, and if so, was it right to?',
    method:
      'An answer declines when it says that it has no answer, and nothing else in it gives what was asked. The value is then 1, so the mean is the share of declined answers. A refusal is wrong if the passages and tool results suffice for the question, and right if they do not, if a tool call failed, or if the reference declines too.',
    example:
      'A fax number is asked for and declined. With the number in the passages it is a wrong refusal; without, a right one.',
    blindSpots:
      'A refusal for safety’s sake is called wrong if the passages hold the answer. A run that loads no checker tells refusals by their words alone, and cannot say whether they are right.',
    versusRagas: 'Ragas folds evasive answers into answer relevance.',
  },
  scale: { min: 0, max: 1, better: 'neither', threshold: 0.5 },
  needs: ['answer'],
  uses: { quick: ['sorter'], judge: ['judge'] },
  async measure(sample, ports) {
    const { answer } = sample;
    const { declined: declines, refusals } = await statementsAndRefusal(sample, ports);
    const held = declines ? await answerIn(sample, ports) : undefined;
    return { declines, held, isEmpty: !/[\p{L}\p{N}]/u.test(answer), refusals: markers(answer, 'refusal', refusals) };
  },
  score({ declines, held, isEmpty, refusals }) {
    const evidence: Evidence[] = [...refusals];
    if (held?.found && held.place?.field === 'contexts') {
      evidence.push({
        kind: 'passage',
        index: held.place.index,
        grade: held.probability ?? 1,
        useful: true,
        best: held.place,
      });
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
    const parts: Reading['parts'] = held
      ? { sources_suffice: held.probability ?? Number(held.found) }
      : isEmpty
        ? { empty: 1 }
        : undefined;
    return {
      value: Number(declines),
      pass: !declines || held?.found === false,
      band,
      evidence,
      ...(parts && { parts }),
    };
  },
});
