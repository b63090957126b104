import { at, best, grouped } from '../core/lists';
import type { Briefs } from '../core/score';
import type { Topic, Whereabouts } from '../core/topics';
import { retrievalWorked } from './advice';
import { outcomeOf } from './explore';
import { worstFirst, type Summary } from './summary';
import { leading } from './wording';

export const CAUSES = {
  nowhere: 'The documents seem to lack it: no passage that was retrieved for any row has it.',
  elsewhere: 'The search missed it: it is in the gold passages, or came back for another row.',
  own: 'The answer ignored its passages, which hold what was asked.',
  rule: 'The answers break a rule.',
  unknown: 'The scores of this run do not show the cause.',
};

export interface Fix {
  /** Its place among the run's topics. */
  topic: number;
  name: string;
  /** Worst first. */
  flagged: number[];
  total: number;
  cause: keyof typeof CAUSES;
}

function causeOf(briefs: Briefs, lead: string, found: Whereabouts | undefined): Fix['cause'] {
  if (outcomeOf(briefs, lead) !== 'flagged') return 'rule';
  const worked = retrievalWorked(briefs);
  if (worked) return 'own';
  return worked === false && found === 'own' ? 'elsewhere' : (found ?? 'unknown');
}

/** The topics with rows that the run's leading metric or a rule flags; those with most first. */
export function fixesOf(topics: readonly Topic[], rows: readonly Briefs[], summaries: readonly Summary[]): Fix[] {
  const lead = leading(summaries)?.metric;
  if (!lead) return [];
  const ids = summaries.flatMap(({ metric }) => (metric === lead || metric.group === 'rules' ? [metric.id] : []));
  return topics
    .flatMap(({ name, rows: members }, topic): Fix[] => {
      const flagged = members
        .filter(({ row }) => ids.some((id) => outcomeOf(rows[row] ?? {}, id) === 'flagged'))
        .sort((a, b) => worstFirst(at(rows, a.row), lead) - worstFirst(at(rows, b.row), lead));
      if (!flagged.length) return [];
      const causes = grouped(flagged, ({ row, found }) =>
        lead.group === 'rules' ? 'rule' : causeOf(at(rows, row), lead.id, found),
      );
      const [cause] = best(
        [...causes].sort(([a], [b]) => a.localeCompare(b)),
        ([, some]) => some.length,
      );
      return [{ topic, name, flagged: flagged.map(({ row }) => row), total: members.length, cause }];
    })
    .sort((a, b) => b.flagged.length - a.flagged.length || a.total - b.total);
}

export const isFlaggedAtAll = (briefs: Briefs = {}): boolean =>
  Object.keys(briefs).some((id) => outcomeOf(briefs, id) === 'flagged');
