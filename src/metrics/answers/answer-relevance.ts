import { Skip } from '../../core/errors';
import type { ComparisonEvidence, Evidence } from '../../core/evidence';
import { at, mean } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import type { Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import type { Sample, SampleWith } from '../../core/sample';
import { plain } from '../../text/structure/plain';
import { textAt } from '../../text/structure/sentences';
import { bandOf, rescaled } from '../shared/bands';
import { askedInFull, askedOf } from '../shared/earlier-sentences';
import { statementsAndRefusal } from '../shared/refusal';
import { skipSmallTalk } from '../shared/search';
import { similarities } from '../shared/similarity';

const BANDS = [
  [0.8, 'high'],
  [0.6, 'relevant'],
  [0.4, 'partial'],
] as const;

/** Puts the reader's mark on the pass mark, which both modes share. */
const TO_RELEVANCE = [
  [0, 0],
  [0.5, 0.6],
  [1, 1],
] as const;
const WRITE_QUESTIONS =
  'Write three different questions that this text would be a good answer to, one a line, in its language.';
const REWORD = 'Ask this in three to five other ways, one a line, in the same language.';

const compared = (label: string, texts: string[], values: number[]): ComparisonEvidence[] =>
  texts.map((text, index) => ({ kind: 'comparison', label, text, value: at(values, index) }));

async function byReader(sample: SampleWith<'question' | 'answer'>, { reader }: Ports) {
  const { probability, best } = await reader.addresses(askedOf(sample), sample.answer);
  const closest = best ? plain(textAt(sample.answer, best)) : '';
  return compared('The part that comes closest to an answer', [closest], [rescaled(probability, TO_RELEVANCE)]);
}

/** Such as "Let me check that" or "Which order?": the answer is still to come. */
const leadsOn = ({ answer = '', position, tool_calls = [] }: Sample): boolean =>
  (position !== undefined && position.turn < position.turns) || tool_calls.length > 0 || /[?？؟]/.test(answer);

async function byWrittenQuestions(question: string, answer: string, { judge, embedder, method }: Ports) {
  if (method.rewordQuestion) {
    const written = await judge.write(quoted('question', question), REWORD, {
      kind: 'lines',
      min: 3,
      max: 5,
      maxTokens: 400,
    });
    return compared('The question, reworded', written, await similarities(embedder, answer, written));
  }
  const written = await judge.write(quoted('answer', answer), WRITE_QUESTIONS, {
    kind: 'lines',
    min: 3,
    max: 3,
    maxTokens: 240,
  });
  return compared('A question that the answer fits', written, await similarities(embedder, question, written));
}

export const answerRelevance = defineMetric({
  id: 'answer_relevance',
  version: 5,
  rescoresFrom: 1,
  group: 'answer',
  about: {
    title: 'Answer relevance',
    asks: 'Does the answer address the question?',
    method:
      'In quick mode the checker reads the answer after its question, and a follow-up after the exchange before it. The score is its probability that the answer gives what was asked, stretched so that even odds make 0.6. A judge instead writes three questions that the answer would answer, and the score is their mean cosine to the real one; an option rewords the question, and compares those with the answer. An answer that declines scores 0. Small talk is skipped, and so is a reply that only asks back or says “Let me check”. High from 0.8, relevant from 0.6, partial from 0.4.',
    example:
      '“About 3 km, depending on the route” for “How far is the station?” is relevant. “No idea, sorry” scores 0.',
    blindSpots:
      'It does not ask whether the answer is true, or whole. The judge’s method has not been measured, and decides no verdict.',
    versusRagas:
      'The same method with a judge, in one call for the three questions. A hedged answer is not taken for an evasive one.',
  },
  scale: { ...UNIT_SCALE, threshold: 0.6 },
  needs: ['question', 'answer'],
  uses: { quick: ['entailer'], judge: ['judge', 'embedder'] },
  async measure(sample, ports): Promise<ComparisonEvidence[]> {
    await skipSmallTalk(sample, ports);
    const { claims, declined } = await statementsAndRefusal(sample, ports);
    if (declined) return [];
    if (!claims.length && leadsOn(sample))
      throw new Skip('nothing_to_check', 'This reply states nothing, and only leads on to the answer.');
    if (ports.mode === 'quick') return byReader(sample, ports);
    return byWrittenQuestions(askedInFull(sample), sample.answer, ports);
  },
  score(comparisons) {
    const value = comparisons.length ? mean(comparisons.map((comparison) => comparison.value)) : 0;
    const evidence: Evidence[] = comparisons.length
      ? comparisons
      : [{ kind: 'note', text: 'The answer only declines.' }];
    return {
      value,
      band: bandOf(value, BANDS, 'off topic'),
      evidence,
      ...(!comparisons.length && { parts: { declines: 1 } }),
    };
  },
});
