import { unique } from '../../core/lists';
import type { Dataset, Run, Setup } from '../../core/run';
import { sampleOf, type TestSet } from '../../core/test-set';
import { defaultMetrics } from '../../evaluation/plan';
import { describeDataset } from '../../import/dataset';
import { library } from '../app/library.svelte';
import type { Plan } from '../setup/plan.svelte';

/** What the answers will be like, before they are there. The assistant may give passages. */
export async function expectedAnswers({ name, cases }: TestSet): Promise<Dataset> {
  const samples = cases.map(sampleOf);
  const dataset = await describeDataset(new Blob([]), name, { samples, mapping: {} }, Promise.resolve(''));
  const { rowCount, filled } = dataset;
  return {
    ...dataset,
    filled: { ...filled, answer: rowCount, contexts: rowCount, tool_calls: filled.reference_tool_calls },
  };
}

/** Ticks what the last run checked, the rules, and the usual checks that the set has gained the fields for since. */
export function followLastRun(plan: Plan, { setup, datasetId }: Run): void {
  const before = library.dataset(datasetId)?.filled ?? {};
  const now = { ...plan.dataset.filled, contexts: before.contexts, tool_calls: before.tool_calls };
  const gained = defaultMetrics({ filled: now }).filter((id) => !defaultMetrics({ filled: before }).includes(id));
  const rules = plan.rulesGoal.metrics.filter((id) => id.startsWith('rule_'));
  const isJudged = setup.metrics.some(
    ({ id, mode }) => mode === 'judge' && plan.metrics.find((one) => one.id === id)?.uses.quick,
  );
  plan.ids = unique([...setup.metrics.map(({ id }) => id), ...gained, ...rules]);
  plan.checker = setup.method.secondOpinion ? 'second' : isJudged ? 'judge' : 'quick';
  plan.picked = setup.byLanguage ? undefined : setup.checker;
  plan.embedder = setup.embedder;
  plan.method = { ...setup.method };
  plan.documents = setup.documents ?? [];
}

/** With the last run's pass marks and what it was taught, so that the two can be compared. */
export const withSettingsOf = (setup: Setup, last?: Run): Setup => ({
  ...setup,
  metrics: setup.metrics.map(
    (choice) =>
      last?.setup.metrics.find(
        ({ id, version, mode, profile }) =>
          id === choice.id &&
          version === choice.version &&
          mode === choice.mode &&
          (!profile || profile.checker === setup.checker),
      ) ?? choice,
  ),
});
