import type { ClaimEvidence } from '../../core/evidence';
import { at, best, inTurn, mean } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { answerOf, answerSentences, checkClaims, holds } from '../shared/claims';
import { asSource } from '../shared/sources';

/** One sentence's verdicts from all the samples, as one: the mean probability, told by a sample that agrees with it. */
function pooled(opinions: ClaimEvidence[]): ClaimEvidence {
  const probability = mean(opinions.map((opinion) => opinion.probability));
  const typical = best(opinions, (opinion) => Number(holds(opinion) === probability >= 0.5));
  return { ...typical, probability, sources: opinions.flatMap(({ sources }) => sources.slice(0, 1)) };
}

export const selfConsistency = defineMetric({
  id: 'self_consistency',
  version: 4,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Says the same each time',
    asks: 'Do other samples of the same system back up this answer?',
    method:
      'In the manner of SelfCheckGPT, each sentence is checked against each other sample. The score is the mean probability of support.',
    example: 'One sentence, which one of two other samples repeats and one contradicts: about 0.5.',
    blindSpots: 'A system that makes the same mistake every time scores well.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: UNIT_SCALE,
  needs: ['answer', 'other_answers'],
  uses: { quick: ['checker'], judge: ['checker'] },
  async measure(sample, ports) {
    const claims = await answerSentences(sample, ports);
    const bySample = await inTurn(sample.other_answers, (text, index) =>
      checkClaims(
        claims,
        answerOf(sample),
        [asSource({ field: 'other_answers', index, text })],
        sample.question,
        ports,
      ),
    );
    return claims.map((_, index) => pooled(bySample.map((opinions) => at(opinions, index))));
  },
  score: (claims) => ({ value: mean(claims.map(({ probability }) => probability)), evidence: claims }),
});
