import { Skip } from '../../core/errors';
import { best, inTurn } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { referencesOf, supportedShare } from '../shared/claims';
import { contextsOf } from '../shared/sources';
import { creditedClaims, creditOf } from '../shared/credit';

export const contextRecall = defineMetric({
  id: 'context_recall',
  version: 4,
  rescoresFrom: 1,
  group: 'retrieval',
  about: {
    title: 'Needed facts retrieved',
    asks: 'Do the passages hold what the reference says?',
    method:
      'The reference is split into key points, and each is checked against the passages. The score is covered points ÷ points.',
    weakerInQuick:
      'In quick mode the key points are whole sentences, and one that is partly covered earns credit by its names, numbers and words.',
    example: 'The passages cover three of four points: 0.75.',
    blindSpots: 'A reference that says more than the question asks makes retrieval look worse than it is.',
    versusRagas: 'The same ratio, with one verdict and one source sentence for each point.',
  },
  scale: UNIT_SCALE,
  needs: ['contexts', 'reference'],
  options: { target: meanTarget(0.7) },
  uses: { quick: ['checker'], judge: ['judge', 'checker'] },
  async measure(sample, ports) {
    const byReference = await inTurn(referencesOf(sample), (reference) =>
      creditedClaims(reference, contextsOf(sample), sample.question, ports),
    );
    const points = best(byReference, (checked) => (checked.length ? creditOf(checked) / checked.length : -1));
    if (!points.length) throw new Skip('nothing_to_check', 'The reference holds no statement to look for.');
    return points;
  },
  score: (points) => ({ ...supportedShare(points), value: creditOf(points) / points.length }),
});
