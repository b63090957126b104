<script lang="ts">
  import { untrack } from 'svelte';
  import { checksOf, verdictOf } from '../../analysis/verdict';
  import type { Setup } from '../../core/run';
  import type { Sample } from '../../core/sample';
  import { briefsOf, type Cells } from '../../core/score';
  import { suitedCheckers } from '../../evaluation/checker-choice';
  import { chooseMetrics, lacks, withChecker } from '../../evaluation/plan';
  import { warningsFor } from '../../evaluation/warnings';
  import { metricById } from '../../metrics';
  import { EMBEDDER, MULTILINGUAL_EMBEDDER } from '../../models/catalogue';
  import { getSample } from '../../storage/datasets';
  import { isForeignRow } from '../../text/wording/language';
  import { draftOf } from '../app/drafts.svelte';
  import { evaluation } from '../app/evaluation.svelte';
  import { library } from '../app/library.svelte';
  import { missingFor } from '../app/missing-models';
  import { models } from '../app/models.svelte';
  import { route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import Calls from '../chat/Calls.svelte';
  import History from '../chat/History.svelte';
  import MetricHelp from '../metrics/MetricHelp.svelte';
  import GoButton from '../models/GoButton.svelte';
  import JudgePicker from '../models/JudgePicker.svelte';
  import MetricTabs from '../row/MetricTabs.svelte';
  import RowVerdict from '../row/RowVerdict.svelte';
  import RowView from '../row/RowView.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import SampleForm from './SampleForm.svelte';
  import { sampleOf, typedOf } from './typed';

  const METRICS = [
    'grounded',
    'answer_match',
    'answer_relevance',
    'declined',
    'search_sufficiency',
    'reference_free',
  ].map((id) => metricById(id));
  /** Milliseconds without a keystroke before the answer is checked again. */
  const SETTLE = 500;
  const task = new Task();
  const draft = draftOf(`check ${route.query.data ?? ''} ${route.query.row ?? ''}`, typedOf());
  let withJudge = $state(false);
  let shown = $state('');
  let result = $state.raw<{ sample: Sample; setup: Setup; cells: Cells; warnings: string[] }>();

  /** The row that is being edited, if it is one of a data set. */
  let stored = $state.raw<Sample>();
  /** The last that a check was begun for. One that was cancelled is not begun again unasked. */
  let tried = $state.raw<Sample>();

  const sample = $derived(sampleOf(draft.value, stored));
  const isForeign = $derived(isForeignRow(sample));
  const checker = $derived(suitedCheckers({ foreignShare: Number(isForeign) }));
  const setup: Setup = $derived(
    withChecker(
      {
        metrics: chooseMetrics(
          METRICS.filter((metric) => !lacks(metric, (field) => sample[field] !== undefined)).map(({ id }) => id),
          () => (withJudge ? 'judge' : 'quick'),
        ),
        rubrics: [],
        method: {},
        embedder: (isForeign ? MULTILINGUAL_EMBEDDER : EMBEDDER).id,
        judge: withJudge ? models.judge : undefined,
      },
      checker,
    ),
  );

  const check = (): Promise<void> =>
    task.run(async (doing) => {
      const asked = { sample, setup };
      tried = sample;
      await models.ensure(setup, doing);
      const { cells, models: used } = await evaluation.ask('score', asked, doing);
      result = {
        ...asked,
        cells,
        warnings: warningsFor({ foreignShare: Number(isForeign) }, asked.setup, used),
      };
    });

  $effect(() => {
    const isLive =
      sample.answer &&
      !withJudge &&
      !task.busy &&
      tried !== sample &&
      !missingFor(setup, models).length &&
      !untrack(() => task.error);
    const timer = isLive ? setTimeout(() => void check(), SETTLE) : undefined;
    return () => clearTimeout(timer);
  });

  $effect(() => {
    const [id, row] = [route.query.data, route.number('row') ?? 0];
    const dataset = untrack(() => library.dataset(id));
    if (dataset && row >= 1 && row <= dataset.rowCount)
      void getSample(dataset.id, row - 1).then((found) => {
        stored = found;
        if (!draft.isChanged) draft.startFrom(typedOf(found));
      });
  });
</script>

<div class="stack page">
  <div class="stack">
    <h1>Check one answer</h1>
    <p class="lead">
      Paste an answer and its sources. Quick mode checks it again as you type. What you type is kept only until this tab
      is closed.
    </p>
  </div>
  <div class="card stack">
    {#if stored?.history?.length || stored?.tool_calls?.length}
      <details>
        <summary>The conversation and tool calls that it is checked with</summary>
        <div class="stack"><History history={stored.history ?? []} /><Calls calls={stored.tool_calls} /></div>
      </details>
    {/if}
    <SampleForm bind:typed={draft.value} />
    <div class="line">
      <GoButton {setup} verb="Check" disabled={!sample.answer || task.busy} onclick={check} />
      <label class="option"><input type="checkbox" bind:checked={withJudge} /> Use a judge</label>
    </div>
    {#if withJudge}<JudgePicker />{/if}
    {#if !result || task.progress?.stage !== 'Checking' || withJudge}<TaskStatus {task} />{/if}
  </div>
  {#if result}
    {const { cells } = $derived(result)}
    {const metrics = $derived(METRICS.filter(({ id }) => cells[id]))}
    {const metric = $derived(metrics.find(({ id }) => id === shown) ?? metrics[0])}
    {#if metric}
      <section class="stack" aria-label="Result" aria-busy={result.sample !== sample}>
        {#each result.warnings as warning (warning)}<Notice tone="warn">{warning}</Notice>{/each}
        <RowVerdict
          judgement={verdictOf(briefsOf(cells), checksOf(result.setup))}
          {cells}
          setup={result.setup}
          shown={metric.id}
        />
        <MetricTabs {metrics} {cells} chosen={metric.id} onchoose={(id) => (shown = id)} />
        <MetricHelp {metric} mode={withJudge ? 'judge' : 'quick'} />
        <RowView sample={result.sample} {metric} score={cells[metric.id]?.score} />
      </section>
    {/if}
  {/if}
</div>

<style>
  [aria-busy='true'] {
    opacity: 0.6;
    transition: opacity 0.2s;
  }
  .line {
    gap: 1rem;
  }
</style>
