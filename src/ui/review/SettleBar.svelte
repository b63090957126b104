<script lang="ts">
  import { settledAs } from '../../core/review';
  import { shortcuts } from '../app/shortcuts';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Opinions from './Opinions.svelte';

  const { results, row, metric, onsettled }: { results: Results; row: number; metric: string; onsettled: () => void } =
    $props();
  const task = new Task();
  const review = $derived(results.reviewOf(row, metric));

  async function settle(good: boolean): Promise<void> {
    await task.run(() => results.review(row, metric, { settles: good }));
    if (!task.error) onsettled();
  }
</script>

<svelte:window onkeydown={shortcuts({ g: () => settle(true), b: () => settle(false) })} />

<section class="card stack" aria-label="Settle">
  <Opinions {results} {row} {metric} />
  <div class="line">
    <strong>Which is it? Your choice becomes the label.</strong>
    {#each [true, false] as good (good)}
      <button class="button" aria-pressed={review && settledAs(review) === good} onclick={() => settle(good)}>
        {good ? 'Good' : 'Bad'}<kbd aria-hidden="true">{good ? 'G' : 'B'}</kbd>
      </button>
    {/each}
  </div>
</section>
<TaskStatus {task} />
