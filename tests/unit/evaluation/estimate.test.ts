import { expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { estimateTime } from '../../../src/evaluation/estimate';
import { withChecker } from '../../../src/evaluation/plan';

const dataset = { tokens: { answer: 80, contexts: 300, reference: 20 } };
const estimate = (metrics, rows, speeds) =>
  estimateTime(withChecker(setupOf({ metrics }), { checker: 'standard' }), dataset, rows, speeds);

it('goes by this device’s speed once that is measured, and says whether it is', () => {
  const [slow, quick] = [8, 2].map((standard) => estimate(['grounded'], 10_000, { standard }));
  expect(slow.seconds / quick.seconds).toBeCloseTo(4, 1);
  expect([slow.isMeasured, estimate(['grounded'], 10_000, { fast: 1 }).isMeasured]).toEqual([true, false]);
});

it('counts once the work that metrics share', () => {
  expect(estimate(['grounded', 'faithfulness', 'hallucination'], 100)).toEqual(estimate(['grounded'], 100));
});

it('grows in step with the sources, since all of them are read', () => {
  const setup = withChecker(setupOf({ metrics: ['grounded'] }), { checker: 'standard' });
  const [short, long] = [3000, 12_000].map(
    (contexts) => estimateTime(setup, { tokens: { answer: 20, contexts, reference: 0 } }, 1000).seconds,
  );
  expect(long / short).toBeCloseTo(4, 0);
});
