import { expect, it } from 'vitest';
import { fixesOf } from '../../../src/analysis/fix-first';
import { clustersOf } from '../../../src/evaluation/clustering';
import { topicsOf } from '../../../src/evaluation/topics';
import { sample } from '../../support/scoring';

it('clusters by the mean cosine, so a chain of neighbours does not become one group', () => {
  const vectors = [0, 0.1, 0.9, 1.7, 1.75].map((angle) => [Math.cos(angle), Math.sin(angle)]);
  const groups = clustersOf(vectors, 0.6).map((members) => members.toSorted().join());
  expect(groups.toSorted()).toEqual(['0,1', '2,3,4']);
});

it('lets the most typical question stand for a topic, and makes no topic of one row', async () => {
  const angles = { 'Is a refund free?': 0, 'How do refunds work?': 0.3, 'When is it refunded?': 0.6, 'Dogs?': 2.5 };
  const embedder = { embed: async (texts) => texts.map((text) => [Math.cos(angles[text]), Math.sin(angles[text])]) };
  const samples = Object.keys(angles).map((question) => sample({ question }));
  const verdicts = ['generation', 'retrieval', 'retrieval', 'documents'].map((cause) => ({ cause }));
  expect(fixesOf(await topicsOf(samples, embedder, () => true), verdicts, samples)).toMatchObject([
    { question: 'How do refunds work?', total: 3, cause: 'retrieval' },
  ]);
});
