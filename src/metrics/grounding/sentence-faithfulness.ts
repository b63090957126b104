import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { sentencesAgainstContexts, supportedShare } from '../shared/claims';
import { explainClaim } from '../shared/explain-claim';
import { PASSAGES_OR_CALLS } from '../shared/sources';

export const sentenceFaithfulness = defineMetric({
  id: 'sentence_faithfulness',
  version: 4,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Supported sentences',
    asks: 'What share of the answer’s sentences do the passages support?',
    method:
      'Each sentence that states something is checked against the passages. A list item is checked with its lead-in and heading, and a table cell with its row and column names. Sentences that hold no fact, and refusals, count neither way. The score is supported sentences ÷ checked sentences.',
    example: 'Three of four sentences are supported: 0.75.',
    blindSpots: 'A sentence with one wrong detail counts the same as one that is wholly invented.',
    versusRagas: 'Ragas has no sentence-level form. This one writes no text, so it is much faster with a judge.',
  },
  scale: { ...UNIT_SCALE, threshold: 0.7 },
  needs: ['answer'],
  needsOneOf: PASSAGES_OR_CALLS,
  uses: { quick: ['checker'], judge: ['checker'] },
  measure: sentencesAgainstContexts,
  score: supportedShare,
  explain: explainClaim,
});
