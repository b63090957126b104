<script lang="ts">
  import { settledAs } from '../../core/review';
  import { shortcuts } from '../app/shortcuts';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Opinions from './Opinions.svelte';

  interface Props {
    results: Results;
    row: number;
    metric: string;
    /** Saves the choice and goes on to the next row. */
    inTurn: (save: () => Promise<boolean>) => Promise<void>;
  }

  const { results, row, metric, inTurn }: Props = $props();
  const task = new Task();
  const review = $derived(results.reviewOf(row, metric));

  const settle = (good: boolean): Promise<void> =>
    inTurn(() => task.run(() => results.review(row, metric, { settles: good })).then(() => !task.error));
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
