<script lang="ts">
  import type { Metric } from '../../core/metric';
  import type { ReviewChange } from '../../storage/reviews';
  import { shortcuts } from '../app/shortcuts';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Opinions from './Opinions.svelte';

  interface Props {
    results: Results;
    row: number;
    metric: Metric;
    /** The checker's verdict. Without it the review is blind: nobody else's shows, before or after one's own. */
    pass: boolean | undefined;
    isRandom?: boolean;
    /** Given in a queue, where keys decide. It saves the verdict and goes on to the next row. */
    inTurn?: (save: () => Promise<boolean>) => Promise<void>;
  }

  const { results, row, metric, pass, isRandom = false, inTurn }: Props = $props();
  const task = new Task();
  const review = $derived(results.ownOpinionOf(row, metric.id));
  let comment: HTMLInputElement;

  const save = (change: ReviewChange): Promise<void> => task.run(() => results.review(row, metric.id, change));

  const isHidden = $derived(pass === undefined);
  const choices = $derived(
    pass === undefined
      ? [
          { label: 'Good', good: true },
          { label: 'Bad', good: false },
        ]
      : [
          { label: 'Agree', good: pass },
          { label: 'Disagree', good: !pass },
        ],
  );
  const keys = $derived(
    Object.fromEntries(choices.map(({ label, good }) => [label.charAt(0).toLowerCase(), () => decide(good)])),
  );

  function decide(good: boolean): void {
    const give = (): Promise<boolean> => save({ good, ...(isRandom && { drawn: 'random' }) }).then(() => !task.error);
    void (inTurn ? inTurn(give) : give());
  }
</script>

<svelte:window onkeydown={inTurn && shortcuts({ ...keys, c: () => comment.focus() })} />

<section class="card line" aria-label="Your review">
  <p>
    <strong>
      {isHidden
        ? `Is this a good answer on “${metric.about.title}”?`
        : `The checker ${pass ? 'passes' : 'flags'} the whole answer on “${metric.about.title}”.`}
    </strong>
  </p>
  {#each choices as { label, good } (label)}
    <button class="button" aria-pressed={review?.good === good} onclick={() => decide(good)}>
      {label}{#if inTurn}<kbd aria-hidden="true">{label.charAt(0)}</kbd>{/if}
    </button>
  {/each}
  {#if review?.good !== undefined}<button class="button quiet" onclick={() => save({ good: undefined })}>
      Clear
    </button>{/if}
  <input
    dir="auto"
    aria-label="Comment"
    placeholder={inTurn ? 'Comment (C)' : 'Comment'}
    autocomplete="off"
    value={review?.comment ?? ''}
    bind:this={comment}
    oninput={() => save({ comment: comment.value })}
    onkeydown={({ key }) => (key === 'Enter' || key === 'Escape') && comment.blur()}
  />
</section>
{#if isHidden}<p class="muted small">This score asks: {metric.about.asks}</p>{/if}
{#if !isHidden}<Opinions {results} {row} metric={metric.id} except={results.reviewer} />{/if}
<TaskStatus {task} />

<style>
  /* It stays in sight above or below an answer of any length. */
  section {
    position: sticky;
    inset-block: 0;
    z-index: 2;
    box-shadow: 0 0 18px rgb(20 20 40 / 16%);
    padding-block: 0.75rem;
  }
  p {
    margin-inline-end: 0.5rem;
  }
  input {
    flex: 1 1 12rem;
  }
</style>
