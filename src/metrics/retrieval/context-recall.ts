import { Skip } from '../../core/errors';
import { best, inTurn, share } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { statements } from '../../text/statements';
import { checkClaims, contextsOf, finestClaims, holds, referencesOf, supportedShare } from '../shared/claims';

export const contextRecall = defineMetric({
  id: 'context_recall',
  version: 1,
  group: 'retrieval',
  about: {
    title: 'Context recall',
    asks: 'Do the passages hold what the reference says?',
    method:
      'The reference is split into key points, and each is checked against the passages. The score is covered points ÷ points.',
    weakerInQuick: 'In quick mode the key points are whole sentences, so a one-sentence reference scores 0 or 1.',
    example: 'The passages cover three of four points: 0.75.',
    blindSpots: 'A reference that says more than the question asks makes retrieval look worse than it is.',
    versusRagas: 'The same ratio, with one verdict and one source sentence for each point.',
  },
  scale: UNIT_SCALE,
  needs: ['contexts', 'reference'],
  uses: { quick: ['checker'], judge: ['judge', 'checker'] },
  async measure(sample, ports) {
    const { question } = sample;
    const byReference = await inTurn(referencesOf(sample), async (reference) => {
      const points = await finestClaims(statements(reference.text, question).claims, question, ports);
      return checkClaims(points, reference, contextsOf(sample), question, ports);
    });
    const points = best(byReference, (checked) => share(checked, holds, -1));
    if (!points.length) throw new Skip('nothing_to_check', 'The reference holds no statement to look for.');
    return points;
  },
  score: supportedShare,
});
