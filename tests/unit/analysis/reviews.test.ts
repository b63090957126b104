import { describe, expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { agreementWith, importedLabels, peoplesLabels, randomLabels } from '../../../src/analysis/reviews';
import { summariseRun } from '../../../src/analysis/summary';
import { range } from '../../../src/core/lists';
import { metricById } from '../../../src/metrics';
import { reviewOf } from '../../support/reviews';
import { scored } from '../../support/scoring';

const setup = setupOf({ metrics: ['grounded'] });

const metric = metricById('grounded');

const rowsOf = (values) => values.map((value) => ({ grounded: typeof value === 'number' ? scored(value) : value }));

const summaryOf = (values) => summariseRun(rowsOf(values), setup)[0];

describe('reviews', () => {
  it('that were chosen for being doubtful stay out of the estimate', () => {
    const reviews = ['random', 'chosen'].map((drawn, row) => reviewOf([{ drawn, good: true }], row));
    expect(randomLabels(reviews, metric)).toEqual([{ row: 0, good: true }]);
  });

  it('join imported labels that are about the metric, which may mark faults', () => {
    const previews = ['1', '0', 'hallucinated', ''].map((fault) => ({ extra: { fault } }));
    const reviews = [reviewOf([{ good: false, drawn: 'random' }], 1)];
    const said = (about) =>
      peoplesLabels(reviews, metric, { kept: { fault: 'label' }, labels: { about, yesIsBad: true } }, previews).labels;
    expect(said('grounding')).toEqual([1, 0, 2].map((row) => ({ row, good: false })));
    expect(said('answer')).toEqual([{ row: 1, good: false }]);
  });

  it('correct the failure rate, and suggest a threshold', () => {
    const values = range(20).map((index) => index / 20);
    const labels = importedLabels(
      values.map((value) => ({ extra: { ok: value >= 0.3 ? 'Yes' : 'FALSE' } })),
      'ok',
    );
    const agreement = agreementWith(labels, rowsOf(values), summaryOf(values));
    expect(agreement).toMatchObject({
      table: { bothPass: 10, bothFail: 6, falseAlarms: 4, misses: 0 },
      suggested: 0.275,
    });
    expect(agreement.corrected.rate).toBeCloseTo(0.3);
  });
});
