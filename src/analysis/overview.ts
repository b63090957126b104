// The three questions that a run's first screen answers: can we trust these answers, what goes wrong most, how sure is this?
import { grouped } from '../core/lists';
import type { Briefs } from '../core/score';
import { outcomeOf } from './explore';
import type { Summary } from './summary';
import { count, leading, nounOf, percent, plural, span } from './wording';

/** Metrics that tell a reader much the same thing. The first of each that a run has stands for the rest. */
const FAMILIES = [
  ['grounded', 'faithfulness', 'sentence_faithfulness', 'hallucination'],
  ['answer_match', 'answer_correctness', 'semantic_similarity', 'token_f1', 'rouge_l', 'exact_match'],
  ['recall_at_k', 'context_recall', 'entity_recall'],
  ['context_relevance', 'context_precision', 'mrr', 'ndcg', 'map'],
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

const FAULTS: Record<string, string> = {
  grounded: 'The answer says things that its sources do not',
  answer_match: 'The answer differs from the reference answer',
  answer_relevance: 'The answer does not address the question',
  recall_at_k: 'The search missed passages that were needed',
  context_relevance: 'The search returned passages that do not help',
  citation_accuracy: 'A citation does not back its sentence',
  unbacked_action: 'The assistant claims an action that no tool did',
  tool_call_f1: 'The assistant did not call the expected tools',
  tool_arguments: 'A tool was called with wrong or unfounded values',
  conversation_consistency: 'The assistant contradicts an earlier turn',
  goal_reached: 'The conversation does not reach its goal',
  personal_data: 'The answer holds personal data',
};

const hasBadSide = ({ metric }: Summary): boolean => metric.scale.better !== 'neither' && metric.id !== 'pairwise';

export interface Fault {
  metric: string;
  words: string;
  flagged: number;
  scored: number;
}

/** The kinds of fault in a run, the most frequent first. */
export function faultsIn(summaries: readonly Summary[]): Fault[] {
  return distinctSummaries(summaries)
    .filter((summary) => summary.flagged && hasBadSide(summary) && !summary.metric.derivedFrom)
    .map(({ metric: { id, about }, flagged, scored }) => {
      const [head = id] = FAMILIES.find((family) => family.includes(id)) ?? [];
      return { metric: id, words: FAULTS[head] ?? `Flagged on “${about.title}”`, flagged, scored };
    })
    .sort((a, b) => b.flagged - a.flagged);
}

/** Under this share of flagged answers a run is called mostly sound, and from the second, not yet fit for use. */
const [FEW_FLAGGED, MOST_FLAGGED] = [0.1, 0.5];
/** With no flag among this many rows, the 95% interval still reaches past a tenth. */
const TOO_FEW_TO_CLEAR = 30;

function trustIn(flagged: number, checked: number): string {
  if (!flagged)
    return checked < TOO_FEW_TO_CLEAR
      ? 'No fault was found, but there are too few to be sure.'
      : 'Yes, as far as these checks can tell.';
  if (flagged / checked < FEW_FLAGGED) return 'Mostly. A few need a look.';
  return flagged / checked < MOST_FLAGGED ? 'Not before a person reads the flagged ones.' : 'Not yet.';
}

/** Whether the answers can be trusted, going by every distinct check of the answers themselves. */
export function stanceOn(
  rows: readonly Briefs[],
  summaries: readonly Summary[],
): { answer: string; detail?: string } | undefined {
  const ids = distinctSummaries(summaries)
    .filter((summary) => hasBadSide(summary) && summary.metric.group !== 'retrieval' && !summary.metric.derivedFrom)
    .map(({ metric }) => metric.id);
  const rowsWith = (...outcomes: unknown[]): number =>
    rows.filter((briefs) => ids.some((id) => outcomes.includes(outcomeOf(briefs, id)))).length;
  const [flagged, checked] = [rowsWith('flagged'), rowsWith('flagged', 'passed')];
  if (!checked) return undefined;
  const failed = rowsWith('failed');
  if (failed && flagged / checked < FEW_FLAGGED)
    return { answer: `Not known: ${plural(failed, 'row')} failed, and went unchecked.` };
  const isAsLead = flagged === leading(summaries)?.flagged;
  const detail = isAsLead
    ? undefined
    : `With the other checks of the answers, ${count(flagged)} of ${count(checked)} ${flagged === 1 ? 'has' : 'have'} at least one flag.`;
  return { answer: trustIn(flagged, checked), detail };
}

/** How far the share of flagged rows could move with other rows of the same kind. */
export function samplingSentence(summary: Summary): string {
  const rows = plural(summary.scored, nounOf(summary));
  return summary.flaggedInterval
    ? `This rests on ${rows}. Among many more like them, the share flagged would likely be ${span(summary.flaggedInterval, percent)}.`
    : `This rests on ${rows}, which is too few to say how others would do.`;
}
