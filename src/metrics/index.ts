import { InputError } from '../core/errors';
import type { Metric } from '../core/metric';
import { rubricId, type Rubric } from '../core/rubric';
import { answerCorrectness } from './answers/answer-correctness';
import { answerMatch } from './answers/answer-match';
import { answerRelevance } from './answers/answer-relevance';
import { semanticSimilarity } from './answers/semantic-similarity';
import { exactMatch, rougeL, tokenF1 } from './answers/word-overlap';
import { consistency } from './conversation/consistency';
import { goalReached } from './conversation/goal-reached';
import { toolArguments } from './conversation/tool-arguments';
import { toolCallF1 } from './conversation/tool-call-f1';
import { unbackedAction } from './conversation/unbacked-action';
import { citationAccuracy } from './grounding/citation-accuracy';
import { declined } from './grounding/declined';
import { faithfulness } from './grounding/faithfulness';
import { grounded } from './grounding/grounded';
import { hallucination } from './grounding/hallucination';
import { noiseSensitivity } from './grounding/noise-sensitivity';
import { referenceFree } from './grounding/reference-free';
import { selfConsistency } from './grounding/self-consistency';
import { sentenceFaithfulness } from './grounding/sentence-faithfulness';
import { overall } from './overall';
import { contextPrecision } from './retrieval/context-precision';
import { contextRecall } from './retrieval/context-recall';
import { contextRelevance } from './retrieval/context-relevance';
import { entityRecall } from './retrieval/entity-recall';
import { map, mrr, ndcg, recallAtK } from './retrieval/ranking';
import { BUILT_IN_RUBRICS } from './rubrics/built-in';
import { pairwise } from './rubrics/pairwise';
import { rowRubric, rubricMetric } from './rubrics/rubric';

/** In the order in which they are shown and scored. */
export const METRICS: readonly Metric[] = [
  grounded,
  faithfulness,
  sentenceFaithfulness,
  hallucination,
  citationAccuracy,
  noiseSensitivity,
  selfConsistency,
  referenceFree,
  declined,
  answerMatch,
  answerCorrectness,
  answerRelevance,
  semanticSimilarity,
  exactMatch,
  tokenF1,
  rougeL,
  contextRelevance,
  contextPrecision,
  contextRecall,
  entityRecall,
  mrr,
  map,
  ndcg,
  recallAtK,
  toolCallF1,
  toolArguments,
  unbackedAction,
  consistency,
  goalReached,
  ...Object.entries(BUILT_IN_RUBRICS).map(([id, rubric]) => rubricMetric(id, rubric)),
  rowRubric,
  pairwise,
  overall,
];

export function metricsWith(rubrics: readonly Rubric[]): Metric[] {
  return [...METRICS, ...rubrics.map((rubric) => rubricMetric(rubricId(rubric), rubric))];
}

export function metricById(id: string, rubrics: readonly Rubric[] = []): Metric {
  const metric = METRICS.find((one) => one.id === id) ?? metricsWith(rubrics).find((one) => one.id === id);
  if (metric) return metric;
  throw new InputError(
    `There is no metric "${id}". The metrics are: ${metricsWith(rubrics)
      .map((one) => one.id)
      .join(', ')}.`,
  );
}
