import { expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { advise, retrievalWorked } from '../../../src/analysis/advice';
import { summariseRun } from '../../../src/analysis/summary';
import { scored } from '../../support/scoring';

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
