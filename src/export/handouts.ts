import type { BundleEntry } from '../core/bundle';
import { at } from '../core/lists';
import { commentsIn, labelOf, opinionsIn, settledAs, type Handout } from '../core/review';
import { distinctNames, nameOf } from '../core/reviewer';
import { rowOrder } from '../evaluation/order';
import { entriesOf } from './bundle';
import type { Results } from './tables';

export interface Sharing {
  reviewers: string[];
  size: number;
  /** The share of the sample that two people get. */
  overlap: number;
}

/** Each reviewer's rows: the open ones at the start of the run's random order. The shared ones go round every pair of people in turn. */
export function sharedOut(
  isOpen: readonly boolean[],
  seed: number,
  { reviewers: { length }, size, overlap }: Sharing,
): number[][] {
  const sample = rowOrder(isOpen.length, seed)
    .filter((row) => isOpen[row])
    .slice(0, size);
  const hands = Array.from({ length }, (): number[] => []);
  for (const [place, row] of sample.entries()) {
    at(hands, place % length).push(row);
    const step = 1 + (Math.floor(place / length) % (length - 1));
    if (length > 1 && place < Math.round(overlap * sample.length)) at(hands, (place + step) % length).push(row);
  }
  return hands;
}

/** A bundle of one reviewer's rows alone, with nobody's verdicts and no column of labels. A blind one has no scores either. */
export function handoutEntries({ dataset, run, rows }: Results, handout: Handout): Iterable<BundleEntry> {
  const [id, name, size] = [crypto.randomUUID(), `${run.name}, for ${nameOf(handout.reviewer)}`, handout.rows.length];
  const metrics = run.setup.metrics.filter((choice) => choice.id === handout.metric);
  return entriesOf({
    dataset: { ...dataset, id, name, rowCount: size, kept: {}, copies: [dataset.id] },
    run: {
      ...run,
      id,
      datasetId: id,
      name,
      size,
      state: 'finished',
      setup: { ...run.setup, metrics },
      topics: undefined,
      handedOut: undefined,
      handout,
    },
    rows: handout.rows.map((row) => {
      const { sample, cells } = at(rows, row);
      return {
        sample: { ...sample, extra: {} },
        cells: Object.fromEntries(
          Object.entries(cells).filter(([metric]) => metric === handout.metric && !handout.isBlind),
        ),
      };
    }),
  });
}

/** The reviewed rows, with the label and each person's verdict as further columns. */
export function withLabels(results: Results, metric: string): Results {
  const word = (good: boolean | undefined): string | undefined =>
    good === undefined ? undefined : good ? 'pass' : 'fail';
  const reviews = (results.reviews ?? []).filter(
    (review) => review.metric === metric && (opinionsIn(review).length || settledAs(review) !== undefined),
  );
  const names = distinctNames(reviews.flatMap(opinionsIn).map(({ reviewer }) => reviewer));
  const rows = reviews.map((review) => {
    const { sample, cells } = at(results.rows, review.row);
    const { label: former, ...others } = sample.extra;
    const verdicts = opinionsIn(review)
      .map(({ reviewer, good }) => [`verdict of ${names.get(reviewer.id)}`, word(good)] as const)
      .sort();
    const added = {
      label: word(labelOf(review)),
      settled: settledAs(review) !== undefined,
      drawn: review.drawn,
      ...Object.fromEntries(verdicts),
      comments: commentsIn(review),
    };
    return {
      sample: {
        ...sample,
        extra: { ...others, ...(former !== undefined && { 'label (imported)': former }), ...added },
      },
      cells,
    };
  });
  return { ...results, rows };
}
