import { expect, it } from 'vitest';
import { againstBaseline } from '../../../src/analysis/regression';
import { breakages, seriesOf } from '../../../src/analysis/trend';
import { setupOf } from '../../../src/cli/run/settings';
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

it('earlier answers that were scored again still come first in a trend', () => {
  const [again, current] = [
    { ...side(9, [1, 0]), broughtAt: 1 },
    { ...side(5, [0, 1]), broughtAt: 4 },
  ];
  const broken = (one) => breakages(seriesOf(one, [current, again]), one, metricById('grounded')).map(({ row }) => row);
  expect(seriesOf(current, [current, again]).map(({ run }) => run.id)).toEqual(['run9', 'run5']);
  expect([broken(current), broken(again)]).toEqual([[0], []]);
});

it('another version of a metric, and a row that lost its score, are gaps in a comparison', () => {
  const [old, current] = [side(1, [1, 1]), side(2, [1, 1])];
  expect(againstBaseline(old, current).gaps).toEqual([]);
  current.rows[1].grounded = { status: 'skipped', reason: 'missing_field' };
  expect(againstBaseline(old, current).gaps).toEqual([expect.stringContaining('could not be scored')]);
  old.run.setup = { ...setup, metrics: [{ ...setup.metrics[0], version: 1 }] };
  expect(againstBaseline(old, current).gaps.join()).toContain('version 1');
});

it('no row breaks because a pass mark or the checker changed', () => {
  const [old, current] = [side(1, [0.6]), side(2, [0.6])];
  current.rows = [{ grounded: scored(0.6, false) }];
  const broken = (change) => {
    const changed = { ...current, run: { ...current.run, ...change } };
    return breakages(seriesOf(changed, [old, changed]), changed, metricById('grounded'));
  };
  old.run.models = { entailer: { id: 'a' } };
  expect(broken({})).toHaveLength(1);
  expect(broken({ setup: { ...setup, metrics: [{ ...setup.metrics[0], options: { threshold: 0.7 } }] } })).toEqual([]);
  expect(broken({ models: { entailer: { id: 'b' } } })).toEqual([]);
});
