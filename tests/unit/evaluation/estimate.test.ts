import { expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { estimateTime } from '../../../src/evaluation/estimate';
import { withChecker } from '../../../src/evaluation/plan';
import { describeDataset } from '../../../src/import/dataset';

const dataset = { tokens: { answer: 80, contexts: 300, reference: 20 } };
const estimate = (metrics, rows, speeds) =>
  estimateTime(withChecker(setupOf({ metrics }), 'standard'), dataset, rows, speeds);

it('goes by this device’s speed once that is measured, and says whether it is', () => {
  const [slow, quick] = [8, 2].map((standard) => estimate(['grounded'], 10_000, { standard }));
  expect(slow.seconds / quick.seconds).toBeCloseTo(4, 1);
  expect([slow.isMeasured, estimate(['grounded'], 10_000, { fast: 1 }).isMeasured]).toEqual([true, false]);
});

it('counts once the work that metrics share', () => {
  expect(estimate(['grounded', 'faithfulness', 'hallucination'], 100)).toEqual(estimate(['grounded'], 100));
});

it('expects longer for many short sentences than for one long one of the same size', async () => {
  const setup = withChecker(setupOf({ metrics: ['grounded'] }), 'standard');
  async function secondsFor(answer) {
    const samples = [{ id: '1', answer, contexts: ['The depot opens at nine. '.repeat(40)] }];
    return estimateTime(setup, await describeDataset(new Blob(), 'rows', { samples, mapping: {} }), 1000).seconds;
  }
  const [many, one] = [await secondsFor('The van is red. '.repeat(8)), await secondsFor('the van is red, '.repeat(8))];
  expect(many).toBeGreaterThan(3 * one);
});
