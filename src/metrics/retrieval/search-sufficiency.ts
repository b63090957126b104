import { evidenceOf } from '../../core/evidence';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { skipSmallTalk, skipUnlessSearched, sufficiencyOf } from '../shared/search';

export const searchSufficiency = defineMetric({
  id: 'search_sufficiency',
  version: 1,
  group: 'retrieval',
  about: {
    title: 'Search found it',
    asks: 'Do the passages, taken together, hold what was asked?',
    method:
      'The checker reads the question beside the passages, in either mode and with no answer in view. A follow-up is read after the exchange before it. The score is the probability that they suffice, whatever else came back. Small talk is skipped, and so is a turn that only called other tools than a search. It tells the cause of a bad answer, and gives the verdict only in a run that checks no answer.',
    example: '“do u take paypal”, with “PayPal is not accepted” among four passages: near 1.',
    blindSpots:
      'It can take a passage on a neighbouring case for the answer. A tool counts as a search only by its name, such as search_docs.',
    versusRagas: 'Ragas’s context recall needs a reference answer.',
  },
  scale: UNIT_SCALE,
  needs: ['question', 'contexts'],
  options: { target: meanTarget(0.7) },
  uses: { quick: ['entailer'], judge: ['entailer'] },
  async measure(sample, ports) {
    skipUnlessSearched(sample);
    await skipSmallTalk(sample, ports);
    return sufficiencyOf(sample, ports);
  },
  score({ probability, evidence }) {
    const passages = evidenceOf(evidence, 'passage');
    return {
      value: probability,
      parts: { passages: passages.length, useful: passages.filter(({ useful }) => useful).length },
      evidence: evidence.length ? evidence : [{ kind: 'note', text: 'The search found nothing.' }],
    };
  },
});
