import { describe, expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { summariseRun } from '../../../src/analysis/summary';
import { coverage, figure, scoreSentence, span } from '../../../src/analysis/wording';
import { scored } from '../../support/scoring';

const setup = setupOf({ metrics: ['grounded'] });

const FAILED = { status: 'failed', cause: 'bad_reply', detail: '' };

const rowsOf = (values) => values.map((value) => ({ grounded: typeof value === 'number' ? scored(value) : value }));

const summaryOf = (values) => summariseRun(rowsOf(values), setup)[0];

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
    expect(scoreSentence(summaryOf(values))).toContain(words);
    expect(span(summaryOf(values).interval)).toBe(interval);
  });
});
