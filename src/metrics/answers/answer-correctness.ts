import { factWords } from '../../checking/source-index';
import type { ClaimEvidence } from '../../core/evidence';
import { at, best, inTurn, share, sum } from '../../core/lists';
import { defineMetric, UNIT_SCALE, type Options, type Reading } from '../../core/metric';
import type { Ports } from '../../core/ports';
import { textAt } from '../../text/sentences';
import { plain } from '../../text/plain';
import { statements } from '../../text/statements';
import { isAmong, keysOf, words, type Word } from '../../text/words';
import { BINARY, orBinary } from '../shared/bands';
import { answerOf, asSource, checkClaims, finestClaims, holds, referencesOf, type Text } from '../shared/claims';
import { similarities } from '../shared/similarity';
import { fScore, precisionOf, recallOf } from './f-score';

interface Comparison {
  /** The answer's claims, checked against the reference. */
  said: ClaimEvidence[];
  /** The reference's claims, checked against the answer. */
  expected: ClaimEvidence[];
  similarity: number;
}

/** The most that a sentence can earn by shared words when the checker does not find it supported. */
const MOST_PARTIAL = 0.75;

/** How much of an unsupported sentence is right, going by its details or, when none of them is wrong, its words. */
function partialCredit(claim: ClaimEvidence, written: string, other: string, question = ''): number {
  const [known, asked] = [keysOf(words(other)), keysOf(words(question))];
  const isKnown = (word: Word): boolean => isAmong(word, known);
  const facts = factWords(plain(written)).filter((word) => !isAmong(word, asked));
  const details = facts.filter(({ kind }) => kind === 'number' || kind === 'name');
  const cover = share(facts, isKnown);
  if (!details.every(isKnown)) return Math.min(share(details, isKnown), cover, MOST_PARTIAL);
  return claim.verdict === 'contradicted' ? 0 : cover * MOST_PARTIAL;
}

async function credited(subject: Text, other: Text, question: string | undefined, ports: Ports) {
  const claims = await finestClaims(statements(subject.text, question).claims, question, ports);
  const checked = await checkClaims(claims, subject, asSource(other), question, ports);
  return checked.map((claim): ClaimEvidence => {
    if (holds(claim) || ports.mode === 'judge') return { ...claim, credit: Number(holds(claim)) };
    return { ...claim, credit: partialCredit(claim, textAt(subject.text, claim.at), other.text, question) };
  });
}

function reading(
  { said, expected, similarity }: Comparison,
  options: Options<'facts' | 'similarity' | 'beta'>,
): Reading {
  const credit = (claims: ClaimEvidence[]): number => sum(claims.map((claim) => claim.credit ?? 0));
  const counts = { tp: credit(said), fp: said.length - credit(said), fn: expected.length - credit(expected) };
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
  version: 1,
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
      said: await credited(answerOf(sample), reference, sample.question, ports),
      expected: await credited(reference, answerOf(sample), sample.question, ports),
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
