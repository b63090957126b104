<script lang="ts">
  import type { Metric } from '../../core/metric';
  import type { ReviewChange } from '../../storage/reviews';
  import { shortcuts } from '../app/shortcuts';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  interface Props {
    results: Results;
    row: number;
    metric: Metric;
    pass: boolean;
    isRandom?: boolean;
    /** Given in a queue, where keys decide. */
    ondecided?: () => void;
  }

  const { results, row, metric, pass, isRandom = false, ondecided }: Props = $props();
  const task = new Task();
  const review = $derived(results.reviewOf(row, metric.id));
  let comment: HTMLInputElement;

  const save = (change: ReviewChange): Promise<void> => task.run(() => results.review(row, metric.id, change));

  async function decide(agrees: boolean): Promise<void> {
    await save({ good: agrees === pass, ...(isRandom && { drawn: 'random' }) });
    if (!task.error) ondecided?.();
  }
</script>

<svelte:window
  onkeydown={ondecided && shortcuts({ a: () => decide(true), d: () => decide(false), c: () => comment.focus() })}
/>

<section class="card line" aria-label="Your review">
  <p><strong>The checker {pass ? 'passes' : 'flags'} this on “{metric.about.title}”.</strong></p>
  {#each [true, false] as agrees (agrees)}
    <button class="button" aria-pressed={review?.good === (agrees === pass)} onclick={() => decide(agrees)}>
      {agrees ? 'Agree' : 'Disagree'}{#if ondecided}<kbd aria-hidden="true">{agrees ? 'A' : 'D'}</kbd>{/if}
    </button>
  {/each}
  <input
    dir="auto"
    aria-label="Comment"
    placeholder={ondecided ? 'Comment (C)' : 'Comment'}
    autocomplete="off"
    value={review?.comment ?? ''}
    bind:this={comment}
    oninput={() => save({ comment: comment.value })}
    onkeydown={({ key }) => (key === 'Enter' || key === 'Escape') && comment.blur()}
  />
</section>
<TaskStatus {task} />

<style>
  section {
    padding-block: 0.75rem;
  }
  p {
    margin-inline-end: 0.5rem;
  }
  input {
    flex: 1 1 12rem;
  }
</style>
