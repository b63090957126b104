<script lang="ts">
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const { results, row, metric, index }: { results: Results; row: number; metric: string; index: number } = $props();
  const task = new Task();
  const claims = $derived(results.ownOpinionOf(row, metric)?.claims);
</script>

<div class="line small" role="group" aria-label="Your view of this claim">
  <span class="muted">Do you agree about this sentence?</span>
  {#each [true, false] as agrees (agrees)}
    <button
      class="button chip"
      aria-pressed={claims?.[index] === agrees}
      onclick={() =>
        task.run(() =>
          results.review(row, metric, { claims: { [index]: claims?.[index] === agrees ? undefined : agrees } }),
        )}
    >
      {agrees ? 'Yes' : 'No'}
    </button>
  {/each}
</div>
<TaskStatus {task} />
