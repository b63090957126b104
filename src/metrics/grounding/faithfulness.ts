import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { bandOf } from '../shared/bands';
import { claimsAgainstContexts, supportedShare } from '../shared/claims';
import { PASSAGES_OR_CALLS } from '../shared/sources';

const BANDS = [
  [0.9, 'excellent'],
  [0.7, 'good'],
  [0.5, 'fair'],
] as const;

export const faithfulness = defineMetric({
  id: 'faithfulness',
  version: 4,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Faithfulness',
    asks: 'How much of the answer do the passages support?',
    method:
      'The judge splits the answer into single, self-contained facts, and checks each against the passages. The score is supported facts ÷ facts: excellent from 0.9, good from 0.7, fair from 0.5, else poor.',
    weakerInQuick: 'In quick mode the claims are whole sentences, not single facts.',
    example: '“Returns take 30 days and are free”, with only the 30 days in the passages: one of two facts, 0.5.',
    blindSpots: 'It measures agreement with the passages, not truth. One false claim in a long answer barely moves it.',
    versusRagas: 'The same ratio. Each verdict is kept, with its probability and its source sentence.',
  },
  scale: { ...UNIT_SCALE, threshold: 0.7 },
  needs: ['answer'],
  needsOneOf: PASSAGES_OR_CALLS,
  uses: { quick: ['checker'], judge: ['judge', 'checker'] },
  measure: claimsAgainstContexts,
  score(evidence) {
    const reading = supportedShare(evidence);
    return { ...reading, band: bandOf(reading.value, BANDS, 'poor') };
  },
});
