import type { ComparisonEvidence } from '../../core/evidence';
import { at } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { BINARY, orBinary } from '../shared/bands';
import { similarities } from '../shared/similarity';

export const semanticSimilarity = defineMetric({
  id: 'semantic_similarity',
  version: 2,
  rescoresFrom: 1,
  group: 'answer',
  about: {
    title: 'Similarity to the reference',
    asks: 'How close in meaning is the answer to the reference?',
    method:
      'The cosine of the two texts’ embeddings. Long text is embedded in windows, and their mean is used. With several references the closest counts.',
    example: 'The same sentence in other words scores above 0.8; one on another subject, near 0.',
    blindSpots: 'It measures the subject more than the facts: “is safe” and “is not safe” are close.',
    versusRagas: 'The same formula, with a smaller embedder. Values from different embedders do not compare.',
  },
  scale: UNIT_SCALE,
  needs: ['answer', 'reference'],
  uses: { quick: ['embedder'], judge: ['embedder'] },
  options: { binary: BINARY },
  async measure({ answer, reference }, { embedder }) {
    const cosines = await similarities(embedder, answer, reference);
    return reference.map((text, index): ComparisonEvidence => ({
      kind: 'comparison',
      label: 'Reference',
      text,
      value: at(cosines, index),
    }));
  },
  score: (evidence, options) => ({ ...orBinary(Math.max(...evidence.map(({ value }) => value)), options), evidence }),
});
