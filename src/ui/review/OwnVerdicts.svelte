<script lang="ts">
  import { count } from '../../analysis/wording';
  import { opinionOf, saysAnything } from '../../core/review';
  import { clearing } from '../../storage/reviews';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const { results, metric, onopen }: { results: Results; metric: string; onopen: (row: number) => void } = $props();
  const task = new Task();
  let isOpen = $state(false);
  const own = $derived(
    results.reviews
      .flatMap((review) => {
        const opinion = review.metric === metric && opinionOf(review, results.reviewer);
        return opinion && saysAnything(opinion) ? [{ row: review.row, opinion }] : [];
      })
      .sort((a, b) => a.row - b.row),
  );
  const clear = (some: typeof own): Promise<void> =>
    results.reviewAll(some.map(({ row, opinion }) => ({ row, metric, change: clearing(opinion) })));
</script>

{#if own.length}
  <details class="card" bind:open={isOpen}>
    <summary>Your verdicts ({count(own.length)})</summary>
    {#if isOpen}
      <div class="stack">
        <ul class="bare small" aria-label="Your verdicts">
          {#each own as one (one.row)}
            {const { row, opinion } = $derived(one)}
            <li>
              <button class="link clipped" dir="auto" onclick={() => onopen(row)}>
                {results.previews[row]?.question ?? `Row ${row + 1}`}
              </button>
              <bdi class="muted clipped">{opinion.comment}</bdi>
              {#if opinion.good !== undefined}<span class="pill {opinion.good ? 'good' : 'bad'}">
                  {opinion.good ? 'good' : 'bad'}
                </span>{/if}
              <button
                class="button quiet"
                aria-label="Clear row {row + 1}"
                onclick={() => task.run(() => clear([one]))}
              >
                Clear
              </button>
            </li>
          {/each}
        </ul>
        <div>
          <Confirm title="Clear all your verdicts" verb="Clear them" spelled onconfirm={() => clear(own)}>
            Your verdicts and comments on this score, in this run, go. Other people’s stay.
          </Confirm>
        </div>
        <TaskStatus {task} />
      </div>
    {/if}
  </details>
{/if}

<style>
  ul {
    max-height: 22rem;
    overflow: auto;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.75rem;
    padding-inline: 4px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .link {
    min-width: 0;
    min-height: 24px;
  }
  bdi {
    flex: 1;
  }
  .pill,
  .quiet {
    flex: none;
  }
</style>
