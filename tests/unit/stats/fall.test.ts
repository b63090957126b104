import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../../../src/core/lists';
import { randomFrom } from '../../../src/evaluation/order';
import { fallsBeyondChance } from '../../../src/stats/fall';
import { pairedDifference } from '../../../src/stats/paired';

const falls = fc.array(
  fc.integer({ min: -6, max: 20 }).map((step) => step / 20),
  { minLength: 4, maxLength: 30 },
);

it('a further fall never hides one', () =>
  fc.assert(
    fc.property(falls, fc.nat(), fc.integer({ min: 1, max: 100 }), (some, place, more) => {
      const further = some.with(place % some.length, some[place % some.length] + more / 10);
      expect(fallsBeyondChance(some) && !fallsBeyondChance(further)).toBe(false);
    }),
    { numRuns: 3000 },
  ));

it('sees many small falls beside a large one, which a plain t test does not', () => {
  const some = [...Array(9).fill(0.02), 1];
  expect([pairedDifference(some, 1).isReal, fallsBeyondChance(some)]).toEqual([false, true]);
});

it.each([
  ['scores that move a little', (random) => (random() - random()) / 5],
  ['verdicts that flip either way', (random) => Number(random() < 0.1) - Number(random() < 0.1)],
  ['both', (random) => (random() - random()) / 20 + Number(random() < 0.05) - Number(random() < 0.05)],
])('seldom takes noise for a fall, with %s', (_, noise) => {
  const random = randomFrom(1);
  for (const size of [10, 30, 100]) {
    const alarms = range(2000).filter(() => fallsBeyondChance(range(size).map(() => noise(random))));
    expect(alarms.length / 2000).toBeLessThan(0.05);
  }
});
