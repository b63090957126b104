// Which of a run's scores its first screen shows, and what it calls their faults.
import { grouped } from '../core/lists';
import type { Metric } from '../core/metric';
import { QUESTIONS } from '../metrics/questions';
import type { Summary } from './summary';
import { leading } from './wording';

/** Metrics that tell a reader much the same thing. The first of each that a run has stands for the rest. */
const FAMILIES = [
  ['grounded', 'faithfulness', 'sentence_faithfulness', 'hallucination'],
  ['answer_match', 'answer_correctness', 'semantic_similarity', 'token_f1', 'rouge_l', 'exact_match'],
  ['answer_relevance', 'declined'],
  `search_sufficiency recall_at_k context_recall context_precision context_relevance entity_recall mrr ndcg map
   document_coverage`.split(/\s+/),
  ['unbacked_action', 'tool_call_f1', 'tool_arguments', 'tools_worked'],
];

/** One metric of each family, the run's leading one first. */
export function distinctSummaries(summaries: readonly Summary[]): Summary[] {
  const lead = leading(summaries);
  const familyOf = (id: string): string[] | undefined => FAMILIES.find((family) => family.includes(id));
  const rank = (summary: Summary): number =>
    summary === lead ? -1 : summary.scored ? (familyOf(summary.metric.id)?.indexOf(summary.metric.id) ?? 0) : 99;
  return [...grouped(summaries, ({ metric }) => familyOf(metric.id) ?? metric.id).values()]
    .flatMap((members) => members.sort((a, b) => rank(a) - rank(b)).slice(0, 1))
    .sort((a, b) => Number(b === lead) - Number(a === lead));
}

/** The plain question that a metric helps to answer, if it is one of the usual ones. */
export const questionOf = ({ id }: Metric): string | undefined =>
  QUESTIONS.find(({ metrics }) => metrics.includes(id))?.title;

const FAULTS: Record<string, string> = {
  grounded: 'The answer says things that its sources do not',
  answer_match: 'The answer differs from the reference answer',
  answer_relevance: 'The answer does not address the question',
  declined: 'The answer declines, though its sources hold what was asked',
  search_sufficiency: 'The passages lack what was asked',
  recall_at_k: 'The search missed passages that were needed',
  unbacked_action: 'The assistant claims an action that no tool did',
  tool_call_f1: 'The assistant did not call the expected tools',
  tool_arguments: 'A tool was called with wrong values',
  conversation_consistency: 'The assistant contradicts an earlier turn',
  goal_reached: 'The conversation does not reach its goal',
  personal_data: 'The answer holds personal data',
};

export const faultWords = ({ id, about }: Metric): string => FAULTS[id] ?? `Flagged on “${about.title}”`;
