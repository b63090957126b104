import { at, best, grouped } from '../core/lists';
import type { Preview } from '../core/sample';
import type { Topic } from '../core/topics';
import { causeNameOf, type CauseName } from './causes';
import type { Judgement } from './verdict';

export interface Fix {
  /** Its place among the run's topics. */
  topic: number;
  /** The most typical of the questions that went wrong. */
  question: string;
  /** The rows that are flagged or decline, the most typical first. */
  bad: number[];
  total: number;
  /** The commonest among those. */
  cause: CauseName;
}

export const wentWrong = (judgement: Judgement | undefined): boolean => judgement?.cause !== undefined;

/** The topics in which several rows went wrong; those with most first. */
export function fixesOf(
  topics: readonly Topic[],
  verdicts: readonly Judgement[],
  previews: readonly Pick<Preview, 'question'>[],
): Fix[] {
  return topics
    .flatMap(({ rows }, topic): Fix[] => {
      const bad = rows.flatMap(({ row }) => (wentWrong(verdicts[row]) ? row : []));
      if (bad.length < 2) return [];
      const causes = grouped(bad, (row) => causeNameOf(at(verdicts, row)) ?? 'unknown');
      const [cause] = best([...causes], ([, some]) => some.length);
      return [{ topic, question: previews[at(bad, 0)]?.question ?? '', bad, total: rows.length, cause }];
    })
    .sort((a, b) => b.bad.length - a.bad.length || a.total - b.total);
}
