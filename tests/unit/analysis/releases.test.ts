import { expect, it } from 'vitest';
import { fixesOf } from '../../../src/analysis/fix-first';
import { againstBaseline } from '../../../src/analysis/regression';
import { summariseRun } from '../../../src/analysis/summary';
import { breakages, seriesOf } from '../../../src/analysis/trend';
import { setupOf } from '../../../src/cli/run/settings';
import { parseProject } from '../../../src/core/project';
import { clustersOf } from '../../../src/evaluation/clustering';
import { topicsOf } from '../../../src/evaluation/topics';
import { projectOf } from '../../../src/export/project';
import { metricById } from '../../../src/metrics';
import { sample, scored } from '../../support/scoring';

const setup = setupOf({ metrics: ['grounded'] });
const side = (createdAt, values, asked = 'Q') => ({
  run: { id: `run${createdAt}`, datasetId: `data${createdAt}`, createdAt, setup, models: {} },
  previews: values.map((_, row) => sample({ id: String(row + 1), question: `${asked}${row}` })),
  rows: values.map((value) => ({ grounded: scored(value) })),
});

it('a trend holds the runs of one set of questions, and says where each row broke', () => {
  const runs = [side(3, [0, 0, 0]), side(1, [1, 1, 0]), side(2, [0, 1, 0]), side(0, [1, 1, 1], 'Other')];
  const series = seriesOf(runs[0], runs);
  expect(series.map(({ run }) => run.id)).toEqual(['run1', 'run2', 'run3']);
  expect(breakages(series, runs[0], metricById('grounded')).map(({ row, brokeIn }) => [row, brokeIn.run.id])).toEqual([
    [0, 'run2'],
    [1, 'run3'],
  ]);
});

it('another version of a metric, and a row that lost its score, are gaps in a comparison', () => {
  const [old, current] = [side(1, [1, 1]), side(2, [1, 1])];
  expect(againstBaseline(old, current).gaps).toEqual([]);
  current.rows[1].grounded = { status: 'skipped', reason: 'missing_field' };
  expect(againstBaseline(old, current).gaps).toEqual([expect.stringContaining('could not be scored')]);
  old.run.setup = { ...setup, metrics: [{ ...setup.metrics[0], version: 1 }] };
  expect(againstBaseline(old, current).gaps.join()).toContain('version 1');
});

it('an exported project repeats its run’s set-up', () => {
  const own = setupOf({
    metrics: ['grounded', 'hallucination'],
    rules: [{ id: 'a', json: true }],
    options: { 'grounded.threshold': 0.6 },
  });
  const project = parseProject(JSON.parse(JSON.stringify(projectOf(own))));
  expect(setupOf(project)).toEqual(own);
  expect(project.gates).toEqual({ min: { grounded: 0.8 }, max: { hallucination: 0.1 }, max_flagged: { rule_a: 0 } });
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
