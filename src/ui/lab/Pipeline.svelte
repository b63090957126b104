<script lang="ts" module>
  import { Task } from '../app/task.svelte';

  /** The job goes on while the user looks at other screens. */
  const task = new Task();
</script>

<script lang="ts">
  import { RETRIEVERS } from '../../core/lab';
  import { evaluation } from '../app/evaluation.svelte';
  import { library } from '../app/library.svelte';
  import { models } from '../app/models.svelte';
  import { route } from '../app/route.svelte';
  import EmbedderPicker from '../models/EmbedderPicker.svelte';
  import GoButton from '../models/GoButton.svelte';
  import JudgePicker from '../models/JudgePicker.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { bench, BOUNDS } from './bench.svelte';
  import TrySearch from './TrySearch.svelte';

  const setup = $derived(bench.needing());
  const lack = $derived(
    !bench.documents.length
      ? 'Add documents first.'
      : !bench.questions.length
        ? 'Add questions first.'
        : evaluation.task.busy && 'A run is using the models. Pause it first.',
  );

  const make = (): Promise<void> =>
    task.run(async (doing) => {
      const settings = bench.settings();
      await models.ensure(setup, doing);
      const { id } = await evaluation.ask('makeDataset', settings, doing);
      await library.refresh();
      if (route.path === 'lab') route.go(`#/data/${id}`);
    }, 'Starting');
</script>

<section class="card stack" aria-label="Pipeline">
  <h2>The pipeline</h2>
  <div class="grid">
    <label class="field">
      <span>Chunk size, in tokens</span><input
        type="number"
        {...BOUNDS.chunkSize}
        bind:value={bench.retrieval.chunkSize}
      />
    </label>
    <label class="field">
      <span>Retriever</span>
      <select bind:value={bench.retrieval.retriever}>
        {#each Object.entries(RETRIEVERS) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    </label>
    <label class="field">
      <span>Passages for each question (k)</span><input type="number" {...BOUNDS.k} bind:value={bench.retrieval.k} />
    </label>
    {#if bench.retrieval.retriever !== 'bm25'}<EmbedderPicker bind:value={bench.retrieval.embedder} />{/if}
  </div>
  {#if bench.documents.length}<TrySearch disabled={task.busy || evaluation.task.busy} />{/if}
  <label class="option">
    <input type="checkbox" bind:checked={bench.answers} />
    <span>Have a model answer. <span class="muted">Retrieval alone needs no graphics device.</span></span>
  </label>
  {#if bench.answers}
    <JudgePicker legend="Model" />
    <label class="field">
      <span>Prompt, with {'{passages}'} and {'{question}'}</span><textarea dir="auto" rows="3" bind:value={bench.prompt}
      ></textarea>
    </label>
  {/if}
  <p class="line">
    <GoButton {setup} verb="Make a data set" look="primary large" disabled={task.busy || !!lack} onclick={make} />
    <span class="muted small">
      {lack || 'If it is cancelled or the tab closes, press again: it goes on from where it was.'}
    </span>
  </p>
  <TaskStatus {task} />
</section>

<style>
  section {
    gap: 1rem;
  }
  .grid {
    --least: 13rem;
  }
  .grid .field input {
    width: auto;
  }
</style>
