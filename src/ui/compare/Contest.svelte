<script lang="ts">
  import { winRate } from '../../analysis/summary';
  import { percent, span } from '../../analysis/wording';
  import { getAllBriefs } from '../../storage/runs';
  import { dataWork } from '../app/data-work';
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  /** The later run's answers are A. */
  const { ids }: { ids: [after: string, before: string] } = $props();
  const task = new Task();
  const dataset = $derived(library.datasets.find(({ versus }) => versus?.join() === ids.join()));
  const run = $derived(
    library.runs.find(
      ({ datasetId, setup }) => datasetId === dataset?.id && setup.metrics.some(({ id }) => id === 'pairwise'),
    ),
  );

  const begin = (): Promise<void> =>
    task.run(async (doing) => {
      const { id } = dataset ?? (await dataWork('versus', ids, doing));
      await library.refresh();
      route.go(`#/data/${id}`);
    });
</script>

{#if run && dataset}
  {#await getAllBriefs(run.id, dataset.rowCount).then(winRate) then wins}
    <p>
      {#if wins}Head to head, the judge prefers the later answer <strong>{percent(wins.rate)}</strong> of the time ({span(
          wins.interval,
          percent,
        )}), a tie counting half.{/if}
      <a href="#/run/{run.id}">See the head-to-head run</a>
    </p>
  {/await}
{:else}
  <p><button class="button" disabled={task.busy} onclick={begin}>Have a judge pick the better answers</button></p>
  <TaskStatus {task} />
{/if}
