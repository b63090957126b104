import { describe, expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { advise, retrievalWorked } from '../../../src/analysis/advice';
import { compareRuns, mismatches, sharedRows } from '../../../src/analysis/compare';
import { selectRows } from '../../../src/analysis/explore';
import { slicesBy } from '../../../src/analysis/slices';
import { agreementWith, importedLabels, peoplesLabels, randomLabels } from '../../../src/analysis/reviews';
import { summariseRun } from '../../../src/analysis/summary';
import { coverage, figure, span, verdict } from '../../../src/analysis/wording';
import { range } from '../../../src/core/lists';
import { metricById } from '../../../src/metrics';
import { scored } from '../../support/scoring';

const setup = setupOf({ metrics: ['grounded'] });
const metric = metricById('grounded');
const FAILED = { status: 'failed', cause: 'bad_reply', detail: '' };
const rowsOf = (values) => values.map((value) => ({ grounded: typeof value === 'number' ? scored(value) : value }));
const summaryOf = (values) => summariseRun(rowsOf(values), setup)[0];
const side = (values) => ({
  run: { setup, models: {} },
  rows: rowsOf(values),
  previews: values.map((_, id) => ({ id })),
});

describe('a summary', () => {
  it('says when nearly all of many rows score the same', () => {
    const ones = (count) => Array(count).fill(1);
    const lists = [[...ones(39), 0.5], [...ones(30), ...Array(10).fill(0.5)], ones(5)];
    expect(lists.map((values) => summaryOf(values).isFlat)).toEqual([true, false, false]);
  });

  it('leaves a failure out of the mean, and says so', () => {
    const summary = summaryOf([1, FAILED]);
    expect(`${figure(summary.mean)}, ${coverage(summary)}`).toBe('1.00, 1 of 2 scored');
  });

  it.each([
    [[0.2], 'The one answer was flagged', 'too few rows for a range'],
    [[FAILED], 'No row could be scored.', 'too few rows for a range'],
    [[1, 1, 1], 'None of 3 answers was flagged', '0.44 to 1.00'],
  ])('of %j has honest words', (values, words, interval) => {
    expect(verdict(summaryOf(values))).toContain(words);
    expect(span(summaryOf(values).interval)).toBe(interval);
  });
});

describe('a comparison', () => {
  it('uses the rows that both runs scored', () => {
    expect(compareRuns(side([1, 0]), side([1, FAILED])).differences).toMatchObject([{ count: 1, mean: 0 }]);
  });

  it('calls a steady gain real, and a mixed one chance', () => {
    const directionOf = (after) => compareRuns(side([0.2, 0.3, 0.4, 0.5]), side(after)).differences[0].direction;
    expect([directionOf([0.6, 0.8, 0.8, 0.9]), directionOf([0.9, 0.1, 0.8, 0.2])]).toEqual(['better', undefined]);
  });

  it('pairs rows by question, whatever their order', () => {
    expect(
      sharedRows(
        [{ question: 'A?' }, { question: 'B?' }],
        [{ question: 'b?' }, { question: 'C?' }, { question: 'A?' }],
      ),
    ).toEqual([
      [0, 2],
      [1, 0],
    ]);
  });

  it('pairs repeats of one question by their ids', () => {
    const rows = (...ids) => ids.map((id) => ({ id, question: 'Why?' }));
    expect(sharedRows(rows('a', 'b'), rows('b', 'a'))).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  it('does not take row numbers for ids', () => {
    const rows = (...questions) => questions.map((question, row) => ({ id: String(row + 1), question }));
    expect(sharedRows(rows('A?', 'B?'), rows('B?', 'C?'))).toEqual([[1, 0]]);
  });

  it('lists each row whose verdict changed, however little its score did', () => {
    const sideOf = (briefs, version = setup.metrics[0].version) => ({
      run: { setup: { ...setup, metrics: [{ ...setup.metrics[0], version }] }, models: {} },
      previews: briefs.map((_, row) => ({ id: `r${row}` })),
      rows: briefs.map((grounded) => ({ grounded })),
    });
    const before = sideOf([0.52, 0.9, 0.9, 0.9].map((value) => scored(value)));
    const after = [scored(0.48), { status: 'skipped', reason: 'declined' }, { status: 'failed' }, scored(0.85)];
    expect(compareRuns(before, sideOf(after)).differences[0].worse.map(({ pair }) => pair[0])).toEqual([0, 1, 2]);
    expect(compareRuns(before, sideOf(after, 1)).differences).toEqual([]);
  });

  it('flags another metric version or model', () => {
    const other = {
      setup: { ...setup, metrics: [{ ...setup.metrics[0], version: 9 }] },
      models: { entailer: { id: 'b' } },
    };
    expect(mismatches({ setup, models: { entailer: { id: 'a' } } }, other)).toEqual([
      '“Grounded” has another version, so it is not compared.',
      'The entailer differs: a against b.',
    ]);
  });
});

it('blames the stage that the rows bear out, and only for a missed target', () => {
  const wide = setupOf({ metrics: ['answer_match', 'context_recall'] });
  const rows = [
    [0, 0],
    [0, 1],
    [0, 0],
    [1, 1],
  ].map(([match, recall]) => ({ answer_match: scored(match), context_recall: scored(recall) }));
  expect(advise(rows, summariseRun(rows, wide))).toMatchObject([
    { stage: 'missed', rows: [0, 2] },
    { stage: 'ignored', rows: [1] },
  ]);
  const mostlyGood = [...rows, ...Array(20).fill(rows[3])];
  expect(advise(mostlyGood, summariseRun(mostlyGood, wide))).toEqual([]);
});

it('does not say that retrieval missed what a right and grounded answer found', () => {
  const rows = [
    [1, 1],
    [1, 0],
    [0, 1],
  ].map(([right, grounded]) => ({
    context_recall: scored(0),
    answer_match: scored(right),
    grounded: scored(grounded),
  }));
  expect(advise(rows, summariseRun(rows, setupOf({ metrics: ['context_recall'] })))).toMatchObject([
    { stage: 'missed', rows: [1, 2] },
    { stage: 'partial', rows: [0] },
  ]);
  expect(rows.map(retrievalWorked)).toEqual([true, false, false]);
});

it('does not call retrieval noisy where no passage served the reference', () => {
  const rows = [0, 0.4].map((precision) => ({ context_relevance: scored(1), context_precision: scored(precision) }));
  const summaries = summariseRun(rows, setupOf({ metrics: ['context_relevance', 'context_precision'] }));
  expect(advise(rows, summaries)).toMatchObject([
    { stage: 'missed', rows: [0] },
    { stage: 'noisy', rows: [1] },
  ]);
});

it('blames retrieval, though recall passes, where no passage is useful and the answer is not grounded', () => {
  const rows = [
    [0, 0.1],
    [0, 0.9],
    [0.3, 0.1],
  ].map(([relevance, grounded]) => ({
    context_recall: scored(0.6),
    context_relevance: scored(relevance),
    grounded: scored(grounded),
  }));
  expect(rows.map(retrievalWorked)).toEqual([false, true, true]);
});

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

describe('reviews', () => {
  it('that were chosen for being doubtful stay out of the estimate', () => {
    const reviews = ['random', 'chosen'].map((drawn, row) => ({ row, drawn, metric: 'grounded', good: true }));
    expect(randomLabels(reviews, metric)).toEqual([{ row: 0, good: true }]);
  });

  it('join imported labels that are about the metric, which may mark faults', () => {
    const previews = ['1', '0', 'hallucinated', ''].map((fault) => ({ extra: { fault } }));
    const reviews = [{ row: 1, metric: 'grounded', good: false, drawn: 'random' }];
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
