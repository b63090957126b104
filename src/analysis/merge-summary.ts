import type { MergeCounts, Merged } from '../core/bundle';
import { sum } from '../core/lists';
import { plural } from './wording';

const NOUNS: Record<keyof MergeCounts, string> = {
  datasets: 'data set',
  testSets: 'test set',
  runs: 'run',
  scoredRows: 'scored row',
  reviews: 'review',
  rubrics: 'rubric',
  rules: 'rule',
  documents: 'document',
  questions: 'lab question',
};
const OUTCOMES: Record<keyof Merged['counts'], string> = {
  added: 'Added',
  updated: 'Updated',
  copied: 'Kept beside yours, which differ',
  unchanged: 'Here already, and left alone',
};

/** Such as "1 run, 20 reviews"; empty where there is nothing. */
export const countedThings = (counts: MergeCounts): string =>
  Object.entries(NOUNS)
    .flatMap(([kind, noun]) => {
      const amount = counts[kind as keyof MergeCounts];
      return amount ? [plural(amount, noun)] : [];
    })
    .join(', ');

export function mergedTogether(all: readonly Merged[]): Merged {
  const counts: Merged['counts'] = { added: {}, updated: {}, copied: {}, unchanged: {} };
  for (const outcome of Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[])
    for (const kind of Object.keys(NOUNS) as (keyof MergeCounts)[])
      counts[outcome][kind] = sum(all.map((one) => one.counts[outcome][kind] ?? 0));
  return { runIds: all.flatMap(({ runIds }) => runIds), counts };
}

/** What opening a bundle or backup did. */
export function mergedSentences({ counts }: Merged): string {
  const sentences = Object.entries(OUTCOMES).flatMap(([outcome, opening]) => {
    const things = countedThings(counts[outcome as keyof typeof OUTCOMES]);
    return things ? [`${opening}: ${things}.`] : [];
  });
  return sentences.join(' ') || 'The file holds nothing.';
}
