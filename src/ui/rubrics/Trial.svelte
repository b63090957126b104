<script lang="ts">
  import { rubricId, type Rubric } from '../../core/rubric';
  import type { Setup } from '../../core/run';
  import { chooseMetrics } from '../../evaluation/plan';
  import { metricById } from '../../metrics';
  import { getSample } from '../../storage/datasets';
  import { draftOf } from '../app/drafts.svelte';
  import { evaluation } from '../app/evaluation.svelte';
  import { library } from '../app/library.svelte';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import SampleForm from '../check/SampleForm.svelte';
  import { sampleOf, typedOf } from '../check/typed';
  import GoButton from '../models/GoButton.svelte';
  import JudgePicker from '../models/JudgePicker.svelte';
  import RowView from '../row/RowView.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  /** `read` throws if the rubric is malformed. */
  const { read }: { read: () => Rubric } = $props();
  const task = new Task();
  const typed = draftOf('rubric trial', typedOf());
  let [datasetId, row] = $state(['', 1]);
  let result = $state.raw<Awaited<ReturnType<typeof grade>>>();
  const dataset = $derived(library.dataset(datasetId));
  const setup: Setup = $derived({
    metrics: chooseMetrics(['rubric'], () => 'judge'),
    rubrics: [],
    method: { feedbackFirst: true, judgeFormat: models.server?.judgeFormat },
    embedder: '',
    judge: models.judge,
  });

  $effect(() => {
    if (dataset && Number.isInteger(row) && row >= 1 && row <= dataset.rowCount)
      void getSample(dataset.id, row - 1).then((sample) => (typed.value = typedOf(sample)));
  });

  const grade = () =>
    task.run(async (doing) => {
      const [rubrics, sample] = [[read()] as [Rubric], sampleOf(typed.value)];
      const id = rubricId(rubrics[0]);
      await models.ensure(setup, doing);
      const { cells, models: used } = await evaluation.ask(
        'score',
        { sample, setup: { ...setup, rubrics, metrics: chooseMetrics([id], () => 'judge', { rubrics }) } },
        doing,
      );
      return { sample, metric: metricById(id, { rubrics }), score: cells[id]?.score, warning: used.judge?.warning };
    });
</script>

<section class="card stack" aria-label="Trial">
  <h2>Try it on a row</h2>
  {#if library.datasets.length}
    <div class="line">
      <select aria-label="Take the row from" bind:value={datasetId}>
        <option value="">A row that I type</option>
        {#each library.datasets as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
      {#if dataset}<label class="line">
          Row <input type="number" min="1" max={dataset.rowCount} bind:value={row} />
        </label>{/if}
    </div>
  {/if}
  <SampleForm bind:typed={typed.value} />
  <JudgePicker />
  <p>
    <GoButton {setup} verb="Grade it" look="" disabled={task.busy} onclick={async () => (result = await grade())} />
  </p>
  <TaskStatus {task} />
</section>
{#if result}
  {#if result.warning}<Notice tone="warn">{result.warning}</Notice>{/if}
  <RowView sample={result.sample} metric={result.metric} score={result.score} />
{/if}
