import { expect, it } from 'vitest';
import { fixesOf } from '../../../src/analysis/fix-first';
import { summariseRun } from '../../../src/analysis/summary';
import { setupOf } from '../../../src/cli/run/settings';
import { clustersOf } from '../../../src/evaluation/clustering';
import { topicsOf } from '../../../src/evaluation/topics';
import { sample, scored } from '../../support/scoring';

const setup = setupOf({ metrics: ['grounded'] });

const side = (createdAt, values, asked = 'Q') => ({
  run: { id: `run${createdAt}`, datasetId: `data${createdAt}`, createdAt, setup, models: {} },
  previews: values.map((_, row) => sample({ id: String(row + 1), question: `${asked}${row}` })),
  rows: values.map((value) => ({ grounded: scored(value) })),
});

it('clusters by the mean cosine, so a chain of neighbours does not become one group', () => {
  const vectors = [0, 0.1, 0.9, 1.7, 1.75].map((angle) => [Math.cos(angle), Math.sin(angle)]);
  const groups = clustersOf(vectors, 0.6).map((members) => members.toSorted().join());
  expect(groups.toSorted()).toEqual(['0,1', '2,3,4']);
});

it('names each topic by its words, with its likely cause', async () => {
  const embedder = {
    embed: async (texts) =>
      texts.map((text) => ['refund', 'parking', 'dog'].map((word) => Number(text.includes(word)))),
  };
  const samples = [
    ['How fast is a refund?', 'A refund is fast.'],
    ['Is a refund free?', 'A refund is free. Parking costs $5.'],
    ['What does parking cost?', 'We open at nine.'],
    ['Can my dog come?', 'We open at nine.'],
  ].map(([question, passage]) => sample({ question, contexts: [passage] }));
  const { rows } = side(1, [0, 0, 0, 0]);
  const fixes = fixesOf(await topicsOf(samples, embedder, () => true), rows, summariseRun(rows, setup));
  expect(fixes.map(({ name, flagged, cause }) => [name.split(',')[0], flagged, cause])).toEqual([
    ['refund', [0, 1], 'own'],
    ['dog', [3], 'nowhere'],
    ['parking', [2], 'elsewhere'],
  ]);
});
