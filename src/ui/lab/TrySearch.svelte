<script lang="ts">
  import { evaluation } from '../app/evaluation.svelte';
  import { missingFor } from '../app/missing-models';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import GoButton from '../models/GoButton.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { bench } from './bench.svelte';

  const { disabled }: { disabled: boolean } = $props();
  const task = new Task();
  const setup = $derived(bench.needing({ writes: false }));
  let question = $state('');
  let found = $state.raw<{ id: string; text: string }[]>();
  const isReady = $derived(!disabled && !task.busy && question.trim() !== '');

  async function search(): Promise<void> {
    found = await task.run(async (doing) => {
      const retrieval = bench.settings(false);
      await models.ensure(setup, doing);
      return evaluation.ask('search', { ...retrieval, question }, doing);
    });
  }
</script>

<div class="line">
  <input
    type="search"
    dir="auto"
    aria-label="Try a search"
    placeholder="Try a question, to see what is retrieved"
    autocomplete="off"
    bind:value={question}
    onkeydown={({ key }) => key === 'Enter' && isReady && !missingFor(setup, models).length && search()}
  />
  <GoButton {setup} verb="Search" look="" disabled={!isReady} onclick={search} />
</div>
<TaskStatus {task} />
{#if found}
  <ol class="bare stack" aria-label="Retrieved">
    {#each found as { id, text } (id)}
      <li>
        <bdi class="muted small">{id}</bdi>
        <p dir="auto">{text}</p>
      </li>
    {:else}
      <li class="muted">No chunk has any of those words.</li>
    {/each}
  </ol>
{/if}

<style>
  input {
    flex: 1 1 14rem;
  }
  li {
    padding-inline-start: 0.8em;
    border-inline-start: 3px solid var(--accent);
    overflow-wrap: anywhere;
  }
  p {
    font-family: var(--serif);
  }
</style>
