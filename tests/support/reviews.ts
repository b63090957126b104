import { changedReview } from '../../src/storage/reviews';

export const person = (name, id = name) => ({ id, name, namedAt: 1, otherIds: [] });

/** A review after these changes. Each is by the person of the name `by`, or else by one without a name. */
export const reviewOf = (changes, row = 0) =>
  changes.reduce(
    (review, { by = '', ...change }) =>
      changedReview({ runId: 'r', row, metric: 'grounded' }, review, change, person(by)),
    undefined,
  );
