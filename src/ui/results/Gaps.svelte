<script lang="ts">
  import { untrack } from 'svelte';
  import { count, plural } from '../../analysis/wording';
  import { withDocuments } from '../../evaluation/plan';
  import { metricById } from '../../metrics';
  import { dataWork } from '../app/data-work';
  import { evaluation } from '../app/evaluation.svelte';
  import { library } from '../app/library.svelte';
  import { Task } from '../app/task.svelte';
  import ChooseDocuments from '../lab/ChooseDocuments.svelte';
  import GoButton from '../models/GoButton.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import type { Results } from './results.svelte';
  import type { View } from './view.svelte';

  const FIRST = 6;
  const { results, view }: { results: Results; view: View } = $props();
  const { run, dataset, gaps } = $derived(results);
  const task = new Task();
  let shown = $state(FIRST);
  let chosen = $state.raw<string[]>([]);
  const isCurrent = $derived(
    run.setup.metrics.every(({ id, version }) => metricById(id, run.setup).version === version),
  );

  async function search(): Promise<void> {
    await task.run(async (doing) => {
      await dataWork('useDocuments', { runId: run.id, documents: chosen }, doing);
      await library.refresh();
      chosen = [];
      void evaluation.start(untrack(() => results.run));
    });
  }
</script>

{#snippet chooser()}
  {#if !isCurrent}
    <p class="muted">This run’s metrics have changed since. Evaluate the data again, with the documents.</p>
  {:else if !evaluation.isOn(run.id)}
    <ChooseDocuments bind:chosen>
      <GoButton
        setup={withDocuments(run.setup, dataset, chosen)}
        verb="Search the documents"
        disabled={task.busy}
        onclick={search}
      />
    </ChooseDocuments>
    <TaskStatus {task} />
  {/if}
{/snippet}

<section class="card stack" aria-label="What the documents lack">
  <h2>What the documents lack</h2>
  {#if run.setup.documents}
    <p class="muted">
      {#if gaps.length}
        Nothing in the {plural(run.setup.documents.length, 'document')} was found to answer these. They need an article.
      {:else}
        {run.state === 'finished' ? 'No gap was found' : 'No gap has been found so far'} in the
        {plural(run.setup.documents.length, 'document')}.
      {/if}
    </p>
    <ul class="bare stack tight">
      {#each gaps.slice(0, shown) as { question, rows: [row = 0, ...others] } (row)}
        <li>
          <a dir="auto" href={view.at(`row/${row + 1}`)}>{question.slice(0, 200)}</a>
          {#if others.length}<span class="muted small">asked {count(others.length + 1)} times</span>{/if}
        </li>
      {/each}
    </ul>
    {#if gaps.length > shown}<p>
        <button class="button chip" onclick={() => (shown *= 4)}>Show more of the {count(gaps.length)}</button>
      </p>{/if}
    <details class="small">
      <summary>Search other documents</summary>
      {@render chooser()}
    </details>
  {:else}
    {@render chooser()}
  {/if}
</section>
