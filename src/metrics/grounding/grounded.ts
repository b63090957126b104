import { allSupported } from '../../checking/all-supported';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { sentencesAgainstContexts, supportedShare } from '../shared/claims';
import { explainClaim } from '../shared/explain-claim';

export const grounded = defineMetric({
  id: 'grounded',
  version: 2,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Grounded',
    asks: 'How likely is it that everything in the answer comes from the passages?',
    method:
      'Each sentence gets a probability of being supported. They are combined so that the weakest sentence counts most, and several doubtful ones add up. The result starts from even odds, and passes at 0.5. Sort and gate by this score.',
    example: 'Sentences at 0.98, 0.97 and 0.10 give 0.10: one unsupported statement is enough.',
    blindSpots:
      'It can miss a small change in a long sentence, and flag a fair inference that needs arithmetic or several passages. Quick mode is calibrated on English; a judge’s probabilities are its own, and are not calibrated.',
    versusRagas: 'Ragas gives only the share of supported claims, in which one invention can hide.',
  },
  scale: UNIT_SCALE,
  needs: ['answer', 'contexts'],
  options: { target: meanTarget(0.8) },
  uses: { quick: ['checker'], judge: ['checker'] },
  measure: sentencesAgainstContexts,
  score: (claims) => ({ ...supportedShare(claims), value: allSupported(claims.map((claim) => claim.probability)) }),
  explain: explainClaim,
});
