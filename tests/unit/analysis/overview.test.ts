import { expect, it } from 'vitest';
import { distinctSummaries } from '../../../src/analysis/overview';
import { variantName } from '../../../src/analysis/run-facts';
import { summariseRun } from '../../../src/analysis/summary';
import { meanAndTarget } from '../../../src/analysis/wording';
import { setupOf } from '../../../src/cli/run/settings';
import { range } from '../../../src/core/lists';
import { scored } from '../../support/scoring';

/** For each metric, the first so many rows are flagged. */
function runOf(size, flagged) {
  const rows = range(size).map((row) =>
    Object.fromEntries(Object.entries(flagged).map(([id, count]) => [id, scored(Number(row >= count))])),
  );
  return [rows, summariseRun(rows, setupOf({ metrics: Object.keys(flagged) }))];
}

it('lets one metric stand for its near-synonyms', () => {
  const [, summaries] = runOf(4, { answer_correctness: 0, answer_match: 0, faithfulness: 0, grounded: 0, mrr: 0 });
  expect(distinctSummaries(summaries).map(({ metric }) => metric.id)).toEqual(['grounded', 'answer_match', 'mrr']);
});

it('never shows a missed target as equal to its mean', () => {
  const [summary] = runOf(1, { grounded: 0 })[1];
  expect(meanAndTarget({ ...summary, mean: 0.7296, target: 0.73, onTarget: false })).toEqual({
    mean: '0.7296',
    target: 'at least 0.7300',
  });
});

it('tells apart lab variants that differ only by prompt', () => {
  const variant = (prompt) => ({ retriever: 'bm25', k: 3, chunkSize: 400, generator: { prompt }, models: [] });
  const earlier = [variant('One'), variant('Two')];
  expect(earlier.map((one) => variantName(one, earlier).split(', ').at(-1))).toEqual(['prompt 1', 'prompt 2']);
});
