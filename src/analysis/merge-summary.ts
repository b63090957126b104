import type { MergeCounts, Merged } from '../core/bundle';
import { plural } from './wording';

const NOUNS: Record<keyof MergeCounts, string> = {
  datasets: 'data set',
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

/** What opening a bundle or backup did. */
export function mergedSentences({ counts }: Merged): string {
  const sentences = Object.entries(OUTCOMES).flatMap(([outcome, opening]) => {
    const things = Object.entries(NOUNS).flatMap(([kind, noun]) => {
      const amount = counts[outcome as keyof typeof OUTCOMES][kind as keyof MergeCounts];
      return amount ? [plural(amount, noun)] : [];
    });
    return things.length ? [`${opening}: ${things.join(', ')}.`] : [];
  });
  if (counts.updated.reviews)
    sentences.push(
      'Each reviewer’s verdicts are kept. Where two without a name differ, yours stands and its comment holds both.',
    );
  return sentences.join(' ') || 'The file holds nothing.';
}
