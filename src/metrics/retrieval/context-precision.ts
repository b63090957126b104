import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { gradePassages } from '../shared/passages';
import { retrievedNow, skipSmallTalk } from '../shared/search';
import { averagePrecision } from './rank-arithmetic';

export const contextPrecision = defineMetric({
  id: 'context_precision',
  version: 4,
  rescoresFrom: 1,
  group: 'retrieval',
  about: {
    title: 'Useful passages first',
    asks: 'Are the useful passages ranked first?',
    method:
      'Each passage is useful or not: for the reference if there is one, else for the question. The score is the mean of precision@k over the ranks k that hold a useful passage.',
    weakerInQuick:
      'Quick mode calls a passage useful for a reference if it supports at least half of one of its sentences.',
    example: 'Junk, useful: 0.5. Useful, junk, useful: 0.8333. Useful, then four of junk: 1. No useful passage: 0.',
    blindSpots: 'Junk after the last useful passage costs nothing. With one passage it is 0 or 1.',
    versusRagas:
      'The same formula. With no reference, Ragas judges passages by the answer; here the question is used, so the score depends on retrieval alone.',
  },
  scale: UNIT_SCALE,
  needs: ['question', 'contexts'],
  uses: { quick: ['checker'], judge: ['judge'] },
  async measure(sample, ports) {
    const hits = retrievedNow(sample);
    await skipSmallTalk(sample, ports);
    return gradePassages(sample, hits, ports, sample.reference);
  },
  score(passages) {
    const hits = passages.map(({ useful }) => useful);
    return { value: averagePrecision(hits, hits.filter(Boolean).length), evidence: passages };
  },
});
