import { expect, it } from 'vitest';
import { selectRows } from '../../../src/analysis/explore';
import { slicesBy } from '../../../src/analysis/slices';
import { range } from '../../../src/core/lists';
import { metricById } from '../../../src/metrics';
import { scored } from '../../support/scoring';

const metric = metricById('grounded');

const FAILED = { status: 'failed', cause: 'bad_reply', detail: '' };

const rowsOf = (values) => values.map((value) => ({ grounded: typeof value === 'number' ? scored(value) : value }));

it('sorts, filters and searches rows', () => {
  const [rows, previews] = [
    rowsOf([0.9, 0.1, FAILED, 0.45]),
    ['a (b)', 'c', 'd', 'A (B)'].map((answer) => ({ answer })),
  ];
  const select = (filters) => selectRows(rows, previews, { metric, ...filters });
  expect([{}, { outcome: 'flagged' }, { bin: 9 }, { search: 'a (' }].map(select)).toEqual([
    [2, 1, 3, 0],
    [1, 3],
    [0],
    [3, 0],
  ]);
});

it('slices many numbers into quarters', () => {
  const slices = slicesBy(
    range(41).map((age) => ({ extra: { age } })),
    'age',
  );
  expect(slices.map(({ label, rows }) => [label, rows.length])).toEqual([
    ['0 to 10', 11],
    ['10 to 20', 10],
    ['20 to 30', 10],
    ['30 to 40', 10],
  ]);
});

it.each([
  ['years', range(16).map((step) => 2009 + step), 16],
  ['codes', range(30).map((step) => 400 + (step % 15)), 15],
  ['many products', range(15).map((step) => `product ${step}`), 15],
  ['spellings of one value', ['retail', ' Retail', 'RETAIL ', 'trade'], 2],
])('gives each of %s a slice', (_, values, slices) => {
  expect(
    slicesBy(
      values.map((value) => ({ extra: { value } })),
      'value',
    ),
  ).toHaveLength(slices);
});
