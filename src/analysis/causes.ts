// A run's bad answers by their cause, with what to do about each.
import { at, grouped } from '../core/lists';
import type { Preview } from '../core/sample';
import type { Judgement } from './verdict';
import { count, shortened } from './wording';

export const CAUSE_WORDS = {
  generation: {
    title: 'The assistant',
    advice:
      'It had what it needed, and changed it, added to it, missed the point or broke a rule. Look at the prompt: tell the model to answer from its sources alone, whenever they hold the answer.',
  },
  retrieval: {
    title: 'The search',
    advice:
      'The documents hold the answer, and the search did not return it. Retrieve more passages, cut the documents another way, or add keyword search.',
  },
  documents: {
    title: 'The documents',
    advice:
      'No document holds the answer. Write the missing articles, and have the assistant say when it does not know.',
  },
  search_or_documents: {
    title: 'The search or the documents',
    advice: 'The passages lack the answer. Only the documents that were searched can show whether it is in them.',
  },
  tool: {
    title: 'A tool',
    advice:
      'A call failed, was wrong or was never made. Mend the tool, and have the assistant report only what a result confirms.',
  },
  unknown: { title: 'Not known', advice: 'The scores of this run do not show the cause.' },
};

export type CauseName = keyof typeof CAUSE_WORDS;

export const causeNameOf = ({ cause, possibleCauses }: Judgement): CauseName | undefined =>
  possibleCauses ? 'search_or_documents' : cause;

export interface CauseGroup {
  name: CauseName;
  title: string;
  advice: string;
  rows: number[];
}

/** The rows that are flagged or decline, by cause; the commonest first. */
export function causesIn(verdicts: readonly Judgement[]): CauseGroup[] {
  return [...grouped(verdicts.keys(), (row) => causeNameOf(at(verdicts, row)))]
    .flatMap(([name, rows]) => (name ? { name, ...CAUSE_WORDS[name], rows } : []))
    .sort((a, b) => Number(a.name === 'unknown') - Number(b.name === 'unknown') || b.rows.length - a.rows.length);
}

/** What the documents lack, as the questions that need an article; the most often asked first. */
export function gapsIn(
  verdicts: readonly Judgement[],
  previews: readonly Pick<Preview, 'question'>[],
): { question: string; rows: number[] }[] {
  const questionOf = (row: number): string => previews[row]?.question ?? '';
  const lacking = [...verdicts.keys()].filter((row) => at(verdicts, row).cause === 'documents');
  return [
    ...grouped(lacking, (row) =>
      questionOf(row)
        .toLowerCase()
        .replace(/[\s\p{P}]+/gu, ''),
    ).values(),
  ]
    .map((rows) => ({ question: questionOf(at(rows, 0)), rows }))
    .sort((a, b) => b.rows.length - a.rows.length);
}

/** The first few of those, and how many more there are. */
export function gapLines(
  verdicts: readonly Judgement[],
  previews: readonly Pick<Preview, 'question'>[],
  most: number,
): string[] {
  const gaps = gapsIn(verdicts, previews);
  const lines = gaps
    .slice(0, most)
    .map(
      ({ question, rows: { length } }) =>
        shortened(question, 200) + (length > 1 ? ` (asked ${count(length)} times)` : ''),
    );
  return gaps.length > most ? [...lines, `And ${count(gaps.length - most)} more.`] : lines;
}

/** A row's verdict as programs read it. `cause` is null unless the row is flagged or declines. */
export const verdictRecord = ({ verdict, cause, possibleCauses, flaggedBy }: Judgement) => ({
  verdict,
  cause: cause ?? null,
  ...(possibleCauses && { possible_causes: possibleCauses }),
  flagged_by: flaggedBy,
});
