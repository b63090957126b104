<script lang="ts">
  import { opinionsIn, settledAs } from '../../core/review';
  import { isSamePerson, type Reviewer } from '../../core/reviewer';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { reviewers } from './reviewers.svelte';

  /** `except` is the reviewer whose own opinion is on the screen already. */
  const { results, row, metric, except }: { results: Results; row: number; metric: string; except?: Reviewer } =
    $props();
  const task = new Task();
  const review = $derived(results.reviewOf(row, metric));
  const others = $derived(
    (review ? opinionsIn(review) : []).filter(({ reviewer }) => !except || !isSamePerson(reviewer, except)),
  );
  const settled = $derived(review && settledAs(review));
</script>

{#if others.length || settled !== undefined}
  <section class="stack tight small" aria-label="Other reviews">
    {#each others as { reviewer, good, comment, claims } (reviewer.id)}
      {const doubted = $derived(Object.values(claims).filter((agrees) => !agrees).length)}
      <p class="line">
        <strong><bdi>{reviewers.nameOf(reviewer)}</bdi></strong>
        {#if good !== undefined}<span class="pill {good ? 'good' : 'bad'}">
            {good ? 'good answer' : 'bad answer'}
          </span>{/if}
        {#if doubted}<span class="muted">disagrees with the checker on {doubted} of its claims</span>{/if}
        <bdi class="written">{comment}</bdi>
      </p>
    {/each}
    {#if settled !== undefined}<p>
        <strong>Settled</strong> as a {settled ? 'good' : 'bad'} answer.
        <button class="link" onclick={() => task.run(() => results.review(row, metric, { settles: undefined }))}>
          Take that back
        </button>
      </p>{/if}
    <TaskStatus {task} />
  </section>
{/if}
