import { best } from '../core/lists';
import type { Briefs } from '../core/score';
import type { Summary } from './summary';

export type Stage = 'missed' | 'partial' | 'noisy' | 'invented' | 'ignored';

export interface Advice {
  stage: Stage;
  title: string;
  advice: string;
  /** The titles of the missed targets that these rows account for. */
  targets: string[];
  /** The id of the metric that flags most of these rows. */
  metric: string;
  /** Positions in the rows that were given. */
  rows: number[];
}

export const STAGES: Record<Stage, { title: string; advice: string }> = {
  missed: {
    title: 'The search missed it',
    advice:
      'The passages do not hold what was needed. Check that the documents cover these questions; then retrieve more passages, cut the documents into longer ones, or add keyword search.',
  },
  partial: {
    title: 'The search found enough, but not all',
    advice:
      'These answers are right and grounded, yet part of the reference was not found in their passages. See whether the references say more than was asked; if not, retrieve more passages.',
  },
  noisy: {
    title: 'The search was noisy',
    advice: 'Something useful came back, among passages that are beside the point. Retrieve fewer, or add a reranker.',
  },
  invented: {
    title: 'The assistant added or changed things',
    advice:
      'These answers contradict their passages or go beyond them. Tell the model to use only the passages, to cite them, and to say when they do not answer.',
  },
  ignored: {
    title: 'The assistant missed the point',
    advice:
      'These answers stray from the question or the reference, and no score blames the search. Look at the prompt, and at where the passages stand in it.',
  },
};

const GROUNDING = ['grounded', 'faithfulness', 'sentence_faithfulness', 'hallucination'];
const ANSWERING = ['answer_relevance', 'answer_match', 'answer_correctness', 'declined'];
const RECALL = ['context_recall', 'recall_at_k'];
/** The most direct first: gold passages, then the reference, then the question. */
const RANKING = ['mrr', 'map', 'ndcg', 'context_precision', 'context_relevance'];

const fails = (briefs: Briefs, id: string): boolean => briefs[id]?.status === 'scored' && !briefs[id].pass;

/** The score of the first of these metrics that the row has one for. */
const firstScore = (briefs: Briefs, ids: readonly string[]): { value: number; pass: boolean } | undefined =>
  ids.map((id) => briefs[id]).find((brief) => brief?.status === 'scored');

export const isGrounded = (briefs: Briefs): boolean | undefined => firstScore(briefs, GROUNDING)?.pass;

/** Whether the passages held all that was looked for, by the most direct score that the row has. */
function foundAll(briefs: Briefs): boolean | undefined {
  const [recall, ranking] = [firstScore(briefs, RECALL), firstScore(briefs, RANKING)];
  const anyUseful = ranking && ranking.value > 0;
  // Recall can pass on a reference's stock phrases. Two other scores against it outweigh it.
  if (anyUseful === false && isGrounded(briefs) === false) return false;
  return recall?.pass ?? anyUseful;
}

/** A right answer that comes from the passages shows that they held enough. */
const sufficed = (briefs: Briefs): boolean =>
  briefs.answer_match?.status === 'scored' && briefs.answer_match.pass && isGrounded(briefs) === true;

export const retrievalWorked = (briefs: Briefs): boolean | undefined =>
  foundAll(briefs) === false ? sufficed(briefs) : foundAll(briefs);

/** The stage at fault in a row that fails on `id`. */
function stageOf(briefs: Briefs, id: string): Stage | undefined {
  const missed = foundAll(briefs) === false;
  const lack = sufficed(briefs) ? 'partial' : 'missed';
  if (RECALL.includes(id)) return lack;
  if (RANKING.includes(id)) return missed ? lack : 'noisy';
  // An answer should not invent, whatever retrieval gave it.
  if (GROUNDING.includes(id)) return 'invented';
  if (!ANSWERING.includes(id)) return undefined;
  return missed ? lack : isGrounded(briefs) === false ? 'invented' : 'ignored';
}

/** For each stage, the rows behind the targets that were missed; the largest first. */
export function advise(rows: readonly Briefs[], summaries: readonly Summary[]): Advice[] {
  const missed = summaries.filter(({ onTarget }) => onTarget === false).map(({ metric }) => metric);
  return (Object.keys(STAGES) as Stage[])
    .map((stage) => {
      const blames = (briefs: Briefs, id: string): boolean => fails(briefs, id) && stageOf(briefs, id) === stage;
      const blaming = missed
        .map((metric) => ({ metric, blamed: rows.filter((briefs) => blames(briefs, metric.id)).length }))
        .filter(({ blamed }) => blamed);
      return {
        stage,
        ...STAGES[stage],
        targets: blaming.map(({ metric }) => metric.about.title),
        metric: blaming.length ? best(blaming, ({ blamed }) => blamed).metric.id : '',
        rows: rows.flatMap((briefs, index) => (missed.some(({ id }) => blames(briefs, id)) ? [index] : [])),
      };
    })
    .filter((advice) => advice.rows.length)
    .sort((a, b) => b.rows.length - a.rows.length);
}
