import { share } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { gradePassages } from '../shared/passages';
import { retrievedNow, skipSmallTalk } from '../shared/search';

export const contextRelevance = defineMetric({
  id: 'context_relevance',
  version: 4,
  rescoresFrom: 1,
  group: 'retrieval',
  about: {
    title: 'Relevant passages',
    asks: 'What share of the retrieved passages bear on the question?',
    method:
      'The judge grades each passage: 1 answers the question, 0.7 mostly, 0.5 in part, 0.3 barely, 0 unrelated. In quick mode the grade is the checker’s probability that the passage helps. The score is the share at 0.5 or more. Some tools call this context precision.',
    example: 'One useful passage and four of junk: 0.2.',
    blindSpots:
      'It ignores rank. One passage that answers, among three that do not, scores 0.25, though the search has worked: see “Search found it”.',
    versusRagas: 'Ragas grades all the passages at once. Here each has its own grade.',
  },
  scale: UNIT_SCALE,
  needs: ['question', 'contexts'],
  uses: { quick: ['entailer'], judge: ['judge'] },
  async measure(sample, ports) {
    const hits = retrievedNow(sample);
    await skipSmallTalk(sample, ports);
    return gradePassages(sample, hits, ports);
  },
  score: (passages) => ({ value: share(passages, ({ useful }) => useful), evidence: passages }),
});
