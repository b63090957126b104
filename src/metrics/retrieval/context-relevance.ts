import { share } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { gradePassages, retrievedNow } from '../shared/passages';
import { askedInFull } from '../shared/earlier-sentences';

export const contextRelevance = defineMetric({
  id: 'context_relevance',
  version: 3,
  rescoresFrom: 1,
  group: 'retrieval',
  about: {
    title: 'Relevant passages',
    asks: 'What share of the retrieved passages bear on the question?',
    method:
      'The judge grades each passage: 1 answers the question, 0.7 mostly, 0.5 in part, 0.3 barely, 0 unrelated. The score is the share at 0.5 or more. Some tools call this context precision.',
    weakerInQuick:
      'Quick mode’s grade is the chance that a passage answers, from embeddings and shared words, with a reference as a hint. Among passages that are all on the topic it often errs, so trust the mean more than one row.',
    example: 'One useful passage and four of junk: 0.2.',
    blindSpots: 'It ignores rank, and does not show whether anything is missing.',
    versusRagas: 'Ragas grades all the passages at once. Here each has its own grade.',
  },
  scale: UNIT_SCALE,
  needs: ['question', 'contexts'],
  uses: { quick: ['embedder'], judge: ['judge'] },
  measure: async (sample, ports) =>
    gradePassages(askedInFull(sample), retrievedNow(sample), sample.reference, ports, 'question'),
  score: (passages) => ({ value: share(passages, ({ useful }) => useful), evidence: passages }),
});
