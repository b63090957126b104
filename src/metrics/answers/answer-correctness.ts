import type { ClaimEvidence } from '../../core/evidence';
import { at, best, inTurn } from '../../core/lists';
import { defineMetric, UNIT_SCALE, type Options, type Reading } from '../../core/metric';
import { BINARY, orBinary } from '../shared/bands';
import { answerOf, holds, referencesOf } from '../shared/claims';
import { asSource } from '../shared/sources';
import { creditedClaims, creditOf } from '../shared/credit';
import { similarities } from '../shared/similarity';
import { fScore, precisionOf, recallOf } from './f-score';

interface Comparison {
  /** The answer's claims, checked against the reference. */
  said: ClaimEvidence[];
  /** The reference's claims, checked against the answer. */
  expected: ClaimEvidence[];
  similarity: number;
}

function reading(
  { said, expected, similarity }: Comparison,
  options: Options<'facts' | 'similarity' | 'beta'>,
): Reading {
  const counts = { tp: creditOf(said), fp: said.length - creditOf(said), fn: expected.length - creditOf(expected) };
  const f = fScore(counts, options.beta);
  const weight = options.facts + options.similarity;
  return {
    value: weight ? (options.facts * f + options.similarity * similarity) / weight : f,
    parts: { ...counts, precision: precisionOf(counts), recall: recallOf(counts), f, similarity },
    evidence: [
      ...said.map((claim): ClaimEvidence => ({ ...claim, tag: holds(claim) ? 'tp' : 'fp' })),
      ...expected.filter((claim) => !holds(claim)).map((claim): ClaimEvidence => ({ ...claim, tag: 'fn' })),
    ],
  };
}

export const answerCorrectness = defineMetric({
  id: 'answer_correctness',
  version: 4,
  rescoresFrom: 1,
  group: 'answer',
  about: {
    title: 'Answer correctness',
    asks: 'Does the answer state the same facts as the reference, no more and no fewer?',
    method:
      'Claims in both texts are true positives (TP), those only in the answer false positives (FP), and those only in the reference false negatives (FN). The score is a weighted mean of their Fβ and the texts’ similarity: 0.75 and 0.25, with β = 1.',
    weakerInQuick:
      'Quick mode cannot split a sentence into facts, so it credits a partly right sentence by its names, numbers and words.',
    example: 'Against “Einstein was born in 1879 in Germany”, an answer with Spain has TP = FP = FN = 1, so F1 = 0.5.',
    blindSpots: 'True extra detail counts against the answer. Use “Right answer” where it should not.',
    versusRagas: 'The same formula and default weights. The three lists are kept, and each claim is judged by itself.',
  },
  scale: UNIT_SCALE,
  needs: ['answer', 'reference'],
  uses: { quick: ['checker', 'embedder'], judge: ['judge', 'checker', 'embedder'] },
  options: {
    facts: { label: 'Weight of the facts', value: 0.75, min: 0, max: 1 },
    similarity: { label: 'Weight of similarity', value: 0.25, min: 0, max: 1 },
    beta: { label: 'β: above 1 favours recall', value: 1, min: 0.1, max: 10 },
    binary: BINARY,
  },
  async measure(sample, ports): Promise<Comparison[]> {
    const cosines = await similarities(ports.embedder, sample.answer, sample.reference);
    return inTurn(referencesOf(sample), async (reference, index) => ({
      said: await creditedClaims(answerOf(sample), [asSource(reference)], sample.question, ports),
      expected: await creditedClaims(reference, [asSource(answerOf(sample))], sample.question, ports),
      similarity: at(cosines, index),
    }));
  },
  score(comparisons, options) {
    const closest = best(
      comparisons.map((comparison) => reading(comparison, options)),
      ({ value }) => value,
    );
    return { ...closest, ...orBinary(closest.value, options) };
  },
});
