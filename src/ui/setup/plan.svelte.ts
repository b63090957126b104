import { unique } from '../../core/lists';
import type { Metric } from '../../core/metric';
import type { CheckerName, Method } from '../../core/ports';
import { rubricId } from '../../core/rubric';
import { ruleId } from '../../core/rules';
import type { Dataset, Setup } from '../../core/run';
import type { Field } from '../../core/sample';
import { suitedCheckers, type CheckerChoice } from '../../evaluation/checker-choice';
import { chooseMetrics, hasField, lacks, portsNeeded, withChecker } from '../../evaluation/plan';
import { metricsWith } from '../../metrics';
import { EMBEDDER, MULTILINGUAL_EMBEDDER } from '../../models/catalogue';
import { library } from '../app/library.svelte';
import { models } from '../app/models.svelte';

export interface Goal {
  title: string;
  text: string;
  metrics: string[];
}

const QUICK_GOALS: Goal[] = [
  {
    title: 'Is it grounded?',
    text: 'Finds claims that the passages do not back.',
    metrics: ['grounded', 'faithfulness'],
  },
  {
    title: 'Is it correct?',
    text: 'Compares each answer with the question and the reference.',
    metrics: ['answer_match', 'answer_correctness', 'answer_relevance'],
  },
  {
    title: 'Is retrieval good?',
    text: 'Shows whether the passages held what was needed.',
    metrics: ['context_relevance', 'context_recall', 'mrr', 'recall_at_k'],
  },
];

const CONVERSATION_GOAL: Goal = {
  title: 'Does the conversation hold up?',
  text: 'Checks the tool calls, what the assistant says it did, and its turns against each other.',
  metrics: ['tool_call_f1', 'tool_arguments', 'unbacked_action', 'conversation_consistency', 'goal_reached'],
};
/** A log without calls would have every action flagged, and a goal without an outcome needs a judge. */
const WORTH_IT_WITH: Partial<Record<string, Field>> = {
  unbacked_action: 'tool_calls',
  goal_reached: 'expected_outcome',
};

const STANDARD_RUBRICS = ['rubric_correctness', 'rubric_relevance', 'rubric_logic'];

/** The choices on the set-up screen. */
export class Plan {
  ids = $state<string[]>([]);
  /** The trained model that the user picked. */
  picked = $state<CheckerName>();
  readonly suited: CheckerChoice;
  checker = $state<'quick' | 'second' | 'judge'>('quick');
  embedder = $state(EMBEDDER.id);
  method = $state<Method>({ judgeFormat: models.server?.judgeFormat });

  readonly metrics = $derived(metricsWith(library));
  readonly rulesGoal: Goal = $derived({
    title: 'Does it keep the rules?',
    text: `Finds personal data, and checks ${library.rules.length ? 'your house rules' : 'any house rules that you write under “Rules”'}.`,
    metrics: ['personal_data', ...library.rules.map(ruleId)],
  });
  readonly goals: Goal[] = $derived.by(() => [
    ...QUICK_GOALS,
    ...(this.offered(CONVERSATION_GOAL).length ? [CONVERSATION_GOAL] : []),
    this.rulesGoal,
    library.rubrics.length
      ? {
          title: 'My own rubric',
          text: 'A judge grades from 1 to 5 by the rubrics that you wrote.',
          metrics: ['rubric', ...library.rubrics.map(rubricId)],
        }
      : {
          title: 'My own rubric',
          text: 'A judge grades from 1 to 5: on correctness, relevance and logic, until you write your own.',
          metrics: ['rubric', ...STANDARD_RUBRICS],
        },
  ]);

  readonly setup: Setup = $derived.by(() => {
    const ids = this.metrics.map(({ id }) => id).filter((id) => this.ids.includes(id));
    const rubrics = library.rubrics.filter((rubric) => ids.includes(rubricId(rubric)));
    const rules = library.rules.filter((rule) => ids.includes(ruleId(rule)));
    const metrics = chooseMetrics(ids, ({ uses }) => (this.checker === 'judge' || !uses.quick ? 'judge' : 'quick'), {
      rubrics,
      rules,
    });
    const method = { ...$state.snapshot(this.method), secondOpinion: this.checker === 'second' };
    const model = this.picked ? { checker: this.picked } : this.suited;
    const setup = withChecker(
      { metrics, rubrics, ...(rules.length > 0 && { rules }), method, embedder: this.embedder },
      model,
    );
    return portsNeeded(setup).includes('judge') ? { ...setup, judge: models.judge } : setup;
  });

  constructor(readonly dataset: Dataset) {
    this.suited = suitedCheckers(dataset);
    const usual = dataset.recipe?.generator
      ? [{ metrics: ['grounded', 'recall_at_k', ...STANDARD_RUBRICS] }]
      : [...QUICK_GOALS, CONVERSATION_GOAL];
    this.ids = dataset.versus ? ['pairwise'] : usual.flatMap((goal) => this.offered(goal));
    if (!dataset.versus && (library.rules.length || !this.ids.length)) this.ids.push(...this.offered(this.rulesGoal));
    if (dataset.foreignShare >= 0.1) this.embedder = MULTILINGUAL_EMBEDDER.id;
  }

  lacks(metric: Metric): string | undefined {
    return metric.group === 'rules' && !this.dataset.filled.answer ? 'answer' : lacks(metric, hasField(this.dataset));
  }

  /** Those of a goal's metrics that the data allows. */
  offered(goal: Pick<Goal, 'metrics'>): string[] {
    const isWorthIt = (field: Field | undefined): boolean => !field || hasField(this.dataset)(field);
    return this.metrics
      .filter(
        (metric) => goal.metrics.includes(metric.id) && !this.lacks(metric) && isWorthIt(WORTH_IT_WITH[metric.id]),
      )
      .map(({ id }) => id);
  }

  toggle(ids: string[], on: boolean): void {
    this.ids = on ? unique([...this.ids, ...ids]) : this.ids.filter((id) => !ids.includes(id));
  }
}
