<script lang="ts">
  import { RETRIEVERS } from '../../core/lab';
  import { evaluation } from '../app/evaluation.svelte';
  import { Task } from '../app/task.svelte';
  import EmbedderPicker from '../models/EmbedderPicker.svelte';
  import GoButton from '../models/GoButton.svelte';
  import JudgePicker from '../models/JudgePicker.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { bench, BOUNDS } from './bench.svelte';
  import { makeDataset, making } from './lab-jobs';
  import TrySearch from './TrySearch.svelte';

  const setup = $derived(bench.needing());
  const lack = $derived(
    !bench.documents.length
      ? 'Add documents first.'
      : !bench.questions.length
        ? 'Add questions first.'
        : evaluation.task.busy && 'A run is using the models. Pause it first.',
  );

  const task = new Task();
  const make = (): Promise<void> => task.run(async () => void makeDataset({ settings: bench.settings(), setup }));
</script>

<section class="card stack" aria-label="Pipeline">
  <h2>The pipeline</h2>
  <div class="grid">
    <label class="field">
      <span>Chunk size, in tokens</span><input
        type="number"
        {...BOUNDS.chunkSize}
        bind:value={bench.chosen.retrieval.chunkSize}
      />
    </label>
    <label class="field">
      <span>Retriever</span>
      <select bind:value={bench.chosen.retrieval.retriever}>
        {#each Object.entries(RETRIEVERS) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    </label>
    <label class="field">
      <span>Passages for each question (k)</span><input
        type="number"
        {...BOUNDS.k}
        bind:value={bench.chosen.retrieval.k}
      />
    </label>
    {#if bench.chosen.retrieval.retriever !== 'bm25'}<EmbedderPicker
        bind:value={bench.chosen.retrieval.embedder}
      />{/if}
  </div>
  {#if bench.documents.length}<TrySearch disabled={making.busy || evaluation.task.busy} />{/if}
  <label class="option">
    <input type="checkbox" bind:checked={bench.chosen.answers} />
    <span>Have a model answer. <span class="muted">Retrieval alone needs no graphics device.</span></span>
  </label>
  {#if bench.chosen.answers}
    <JudgePicker legend="Model" />
    <label class="field">
      <span>Prompt, with {'{passages}'} and {'{question}'}</span><textarea
        dir="auto"
        rows="3"
        bind:value={bench.chosen.prompt}></textarea>
    </label>
  {/if}
  <p class="line">
    <GoButton {setup} verb="Make a data set" look="primary large" disabled={making.busy || !!lack} onclick={make} />
    <span class="muted small">
      {lack || 'It goes on after a reload. If it is cancelled, pressing again takes it up where it was.'}
    </span>
  </p>
  <TaskStatus {task} />
  <TaskStatus task={making} />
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
