import { expect, it } from 'vitest';
import { range } from '../../../src/core/lists';
import { disputedQueue, reviewQueue } from '../../../src/ui/review/queue';
import { person, reviewOf } from '../../support/reviews';

const DIFFERING = [
  { by: 'Ines', good: true },
  { by: 'Mara', good: false },
];

it('a random queue puts the rows that were handed out last, and keeps its order otherwise', () => {
  const rows = range(12).map(() => ({ grounded: { status: 'scored', value: 1, pass: true } }));
  const summary = { metric: { id: 'grounded' }, threshold: 0.5 };
  const queue = (handedOut) => reviewQueue(rows, summary, [], person('Mara'), 7, new Set(handedOut)).rows;
  const order = queue([]);
  expect(order).toHaveLength(12);
  expect(queue(order.slice(0, 5))).toEqual([...order.slice(5), ...order.slice(0, 5)]);
});

it('the queue of disagreements follows the reviews, and keeps its place', () => {
  const reviews = [
    reviewOf([...DIFFERING, { by: 'Mara', good: true }], 1),
    reviewOf([...DIFFERING, { settles: true }], 2),
    reviewOf(DIFFERING, 0),
    reviewOf(DIFFERING, 3),
  ];
  expect(disputedQueue(reviews)).toEqual({ rows: [0, 3], start: 0 });
  expect(disputedQueue(reviews, { rows: [1, 2, 3], start: 2 })).toEqual({ rows: [2, 3, 0], start: 1 });
});
