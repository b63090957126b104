import { InputError } from '../core/errors';
import type { Metric } from '../core/metric';
import type { PluginRecord } from '../core/plugin';
import { rubricId, type Rubric } from '../core/rubric';
import { ruleId, type Rule } from '../core/rules';
import { answerCorrectness } from './answers/answer-correctness';
import { answerMatch } from './answers/answer-match';
import { answerRelevance } from './answers/answer-relevance';
import { semanticSimilarity } from './answers/semantic-similarity';
import { exactMatch, rougeL, tokenF1 } from './answers/word-overlap';
import { consistency } from './conversation/consistency';
import { goalReached } from './conversation/goal-reached';
import { toolArguments } from './conversation/tool-arguments';
import { toolCallF1 } from './conversation/tool-call-f1';
import { toolsWorked } from './conversation/tools-worked';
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
import { pluginMetric } from './plugin';
import { contextPrecision } from './retrieval/context-precision';
import { contextRecall } from './retrieval/context-recall';
import { contextRelevance } from './retrieval/context-relevance';
import { documentCoverage } from './retrieval/document-coverage';
import { entityRecall } from './retrieval/entity-recall';
import { map, mrr, ndcg, recallAtK } from './retrieval/ranking';
import { searchSufficiency } from './retrieval/search-sufficiency';
import { BUILT_IN_RUBRICS } from './rubrics/built-in';
import { pairwise } from './rubrics/pairwise';
import { rowRubric, rubricMetric } from './rubrics/rubric';
import { personalData } from './rules/personal-data';
import { ruleMetric } from './rules/rule';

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
  searchSufficiency,
  documentCoverage,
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
  toolsWorked,
  consistency,
  goalReached,
  personalData,
  ...Object.entries(BUILT_IN_RUBRICS).map(([id, rubric]) => rubricMetric(id, rubric)),
  rowRubric,
  pairwise,
  overall,
];

/** What users have made into metrics. */
export interface Own {
  rubrics?: readonly Rubric[];
  rules?: readonly Rule[];
  plugins?: readonly PluginRecord[];
}

export function metricsWith({ rubrics = [], rules = [], plugins = [] }: Own): Metric[] {
  return [
    ...METRICS,
    ...plugins.map(pluginMetric),
    ...rules.map(ruleMetric),
    ...rubrics.map((rubric) => rubricMetric(rubricId(rubric), rubric)),
  ];
}

export const isPlugin = ({ plugins = [] }: Own, id: string): boolean => plugins.some((plugin) => plugin.id === id);

const rulePlaces = new WeakMap<readonly Rule[], Map<string, number>>();

/** A run may have thousands of rules, and asks for each by its id. The list may have changed since it was indexed. */
function ruleWithId(id: string, { rules = [] }: Own): Metric | undefined {
  if (!rulePlaces.has(rules)) rulePlaces.set(rules, new Map(rules.map((rule, index) => [ruleId(rule), index])));
  const rule = rules[rulePlaces.get(rules)?.get(id) ?? -1];
  return rule && ruleId(rule) === id ? ruleMetric(rule) : undefined;
}

export function metricById(id: string, own: Own = {}): Metric {
  const hasId = (one: Metric): boolean => one.id === id;
  const metric = METRICS.find(hasId) ?? ruleWithId(id, own) ?? metricsWith(own).find(hasId);
  if (metric) return metric;
  throw new InputError(
    `There is no metric "${id}". The metrics are: ${metricsWith(own)
      .map((one) => one.id)
      .join(', ')}.`,
  );
}
