<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Trend } from '../../analysis/trend';
  import { plural } from '../../analysis/wording';
  import { unique } from '../../core/lists';
  import { dataWorker } from '../app/data-work';
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import Missing from '../widgets/Missing.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Findings from './Findings.svelte';
  import Gather from './Gather.svelte';

  const [task, worker] = [new Task(), dataWorker()];
  const named = $derived((route.query.runs ?? '').split(',').flatMap((id) => library.run(id) ?? []));
  const assistants = $derived(unique(named.flatMap((run) => run.assistant ?? [])));
  const assistant = $derived(assistants.length === 1 ? assistants[0] : undefined);
  /** Those in the address, and the rest of their assistant's. */
  const runs = $derived(
    library.runs.filter((run) => !run.handout && (named.includes(run) || (assistant && run.assistant === assistant))),
  );
  const key = $derived(JSON.stringify(runs.map((run) => [run.id, run.name, run.assistant, run.state, run.setup])));
  const unit = $derived(route.query.by);
  const column = $derived(route.number('time'));
  let trend = $state.raw<Trend>();
  let isGathering = $state(false);

  $effect(() => {
    const input = { key, unit, column, runIds: untrack(() => runs.map(({ id }) => id)) };
    if (input.runIds.length)
      untrack(() =>
        task.run(
          async ({ report, signal }) => (trend = await worker.call('trend', input, report, signal)),
          'Opening the runs',
        ),
      );
  });
  onDestroy(() => (task.cancel(), worker.stop()));
</script>

{#if runs.length}
  <div class="stack page">
    <div class="line apart">
      <h1 dir="auto">{assistant ?? 'Trend'}</h1>
      {#if trend}
        <div class="line">
          <span class="muted">{plural(trend.runIds.length, 'run')}</span>
          <button class="button" onclick={() => (isGathering = true)}>
            {assistant ? 'Change its runs' : 'Gather under a name'}
          </button>
        </div>
      {/if}
    </div>
    <TaskStatus {task} />
    {#if trend}<Findings {trend} />{/if}
  </div>
  {#if isGathering}
    <Gather
      {assistant}
      runIds={unique([...runs.map(({ id }) => id), ...(trend?.runIds ?? [])])}
      onclose={() => (isGathering = false)}
    />
  {/if}
{:else}
  <Missing what="run" />
{/if}
