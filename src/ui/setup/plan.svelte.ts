import { unique } from '../../core/lists';
import type { Metric } from '../../core/metric';
import type { CheckerName, Method } from '../../core/ports';
import { rubricId } from '../../core/rubric';
import { ruleId } from '../../core/rules';
import type { Dataset, Setup } from '../../core/run';
import { suitedCheckers, type CheckerChoice } from '../../evaluation/checker-choice';
import {
  chooseMetrics,
  defaultMetrics,
  hasField,
  lacks,
  portsNeeded,
  suits,
  withChecker,
  withDocuments,
} from '../../evaluation/plan';
import { metricsWith } from '../../metrics';
import { QUESTIONS, type Question } from '../../metrics/questions';
import { EMBEDDER, MULTILINGUAL_EMBEDDER } from '../../models/catalogue';
import { library } from '../app/library.svelte';
import { models } from '../app/models.svelte';

const CONVERSATION_GOAL: Question = {
  title: 'Does the conversation hold up?',
  text: 'Checks the turns against each other, and the end against any expected outcome.',
  metrics: ['conversation_consistency', 'goal_reached'],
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

  /** The hashes of the documents that the assistant searches. */
  documents = $state.raw<string[]>([]);

  /** The documents bring their own metric with them. */
  readonly metrics = $derived(metricsWith(library).filter(({ id }) => id !== 'document_coverage'));
  readonly rulesGoal: Question = $derived({
    title: 'Does it keep the rules?',
    text: `Finds personal data, and checks ${library.rules.length ? 'your house rules' : 'any house rules that you write under “Rules”'}.`,
    metrics: ['personal_data', ...library.rules.map(ruleId)],
  });
  readonly goals: Question[] = $derived.by(() => [
    ...QUESTIONS.filter(({ metrics }) => !metrics.includes('tools_worked') || this.offered({ metrics }).length),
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
    const asked = { metrics, rubrics, ...(rules.length > 0 && { rules }), method, embedder: this.embedder };
    const setup = withChecker(
      this.documents.length ? withDocuments(asked, this.dataset, this.documents) : asked,
      model,
    );
    return portsNeeded(setup).includes('judge') ? { ...setup, judge: models.judge } : setup;
  });

  constructor(readonly dataset: Dataset) {
    this.suited = suitedCheckers(dataset);
    const usual = dataset.recipe?.generator
      ? this.offered({ metrics: ['grounded', 'recall_at_k', ...STANDARD_RUBRICS] })
      : defaultMetrics(dataset);
    this.ids = dataset.versus ? ['pairwise'] : usual;
    if (!dataset.versus && (library.rules.length || !this.ids.length)) this.ids.push(...this.offered(this.rulesGoal));
    if (dataset.foreignShare >= 0.1) this.embedder = MULTILINGUAL_EMBEDDER.id;
  }

  lacks(metric: Metric): string | undefined {
    return metric.group === 'rules' && !this.dataset.filled.answer ? 'answer' : lacks(metric, hasField(this.dataset));
  }

  /** Those of a goal's metrics that the data allows. */
  offered(goal: Pick<Question, 'metrics'>): string[] {
    return this.metrics
      .filter((metric) => goal.metrics.includes(metric.id) && !this.lacks(metric) && suits(metric, this.dataset))
      .map(({ id }) => id);
  }

  toggle(ids: string[], on: boolean): void {
    this.ids = on ? unique([...this.ids, ...ids]) : this.ids.filter((id) => !ids.includes(id));
  }
}
