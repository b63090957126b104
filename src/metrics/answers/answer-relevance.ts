import type { ComparisonEvidence, Evidence } from '../../core/evidence';
import { at, mean } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import type { Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { plain } from '../../text/structure/plain';
import { givesKindAsked } from '../../text/wording/questions';
import { textAt } from '../../text/structure/sentences';
import { answerStatements } from '../shared/claims';
import { bandOf, rescaled } from '../shared/bands';
import { askedInFull } from '../shared/earlier-sentences';
import { similarities } from '../shared/similarity';

const BANDS = [
  [0.8, 'high'],
  [0.6, 'relevant'],
  [0.4, 'partial'],
] as const;

/** A question is less like its answer than like another question, so cosines are stretched onto the same bands. */
const TO_RELEVANCE = [
  [0.05, 0],
  [0.45, 0.6],
  [0.7, 0.8],
  [1, 1],
] as const;
/** What a terse answer of the kind asked for is worth, since it has no words in common with the question. */
const TERSE_ANSWER = 0.7;
const WRITE_QUESTIONS =
  'Write three different questions that this text would be a good answer to, one a line, in its language.';
const REWORD = 'Ask this in three to five other ways, one a line, in the same language.';

const compared = (label: string, texts: string[], values: number[]): ComparisonEvidence[] =>
  texts.map((text, index) => ({ kind: 'comparison', label, text, value: at(values, index) }));

async function byEmbedding(question: string, answer: string, opening: string, { embedder }: Ports) {
  const cosine = Math.max(...(await similarities(embedder, question, [answer, opening])));
  const isTerse = givesKindAsked(question, plain(opening));
  return compared('Question', [question], [Math.max(rescaled(cosine, TO_RELEVANCE), isTerse ? TERSE_ANSWER : 0)]);
}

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
  version: 4,
  rescoresFrom: 1,
  group: 'answer',
  about: {
    title: 'Answer relevance',
    asks: 'Does the answer address the question?',
    method:
      'The judge writes three questions that the answer would answer; the score is their mean cosine to the real one. An option rewords the question instead, and compares those with the answer. An answer that only declines scores 0. High from 0.8, relevant from 0.6, partial from 0.4.',
    weakerInQuick:
      'Quick mode compares the question with the answer and its first claim by similar meaning, and credits a terse answer of the kind asked for, such as a distance for “How far?”.',
    example:
      '“About 3 km, depending on the route” for “How far is the station?” is relevant. “No idea, sorry” scores 0.',
    blindSpots: 'It does not ask whether the answer is true. An answer that repeats the question scores well.',
    versusRagas:
      'The same method with a judge, in one call for the three questions. A hedged answer is not taken for an evasive one.',
  },
  scale: { ...UNIT_SCALE, threshold: 0.6 },
  needs: ['question', 'answer'],
  uses: { quick: ['embedder', 'sorter'], judge: ['judge', 'embedder'] },
  async measure(sample, ports): Promise<ComparisonEvidence[]> {
    const [question, { answer }] = [askedInFull(sample), sample];
    const { claims, declined } = await answerStatements(sample, ports);
    if (declined) return [];
    if (ports.mode === 'judge') return byWrittenQuestions(question, answer, ports);
    return byEmbedding(question, answer, claims[0] ? textAt(answer, claims[0]) : answer, ports);
  },
  score(comparisons) {
    const value = comparisons.length ? mean(comparisons.map((comparison) => comparison.value)) : 0;
    const evidence: Evidence[] = comparisons.length
      ? comparisons
      : [{ kind: 'note', text: 'The answer only declines.' }];
    return { value, band: bandOf(value, BANDS, 'off topic'), evidence };
  },
});
