<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { untrack } from 'svelte';
  import { plural } from '../../analysis/words';
  import { route } from '../app/route.svelte';
  import { shortcuts } from '../app/shortcuts';
  import type { Results } from '../results/results.svelte';
  import type { View } from '../results/view.svelte';
  import RowView from '../row/RowView.svelte';
  import { storedRow } from '../row/stored-row.svelte';
  import Notice from '../widgets/Notice.svelte';
  import AgreementPanel from './AgreementPanel.svelte';
  import ClaimReview from './ClaimReview.svelte';
  import { reviewQueue } from './queue';
  import ReviewBar from './ReviewBar.svelte';

  const { results, view }: { results: Results; view: View } = $props();
  const { metric } = $derived(view.summary);
  const isRandom = route.query.queue !== 'doubtful';
  const queue = untrack(() =>
    reviewQueue(results.rows, view.summary, results.reviews, isRandom ? results.run.seed : undefined),
  );
  let position = $state(0);
  const stored = storedRow(
    () => results,
    () => queue[position],
  );
  const reviewed = $derived(
    results.reviews.filter((review) => review.metric === metric.id && review.good !== undefined).length,
  );
  const step = (by: number): number => (position = Math.max(0, Math.min(queue.length, position + by)));
</script>

<svelte:window onkeydown={shortcuts({ ArrowLeft: () => step(-1), ArrowRight: () => step(1) })} />

<div class="stack queue">
  <div class="line apart">
    <a class="button quiet back" href={view.at('', { queue: undefined })}>
      <ArrowLeft /> <bdi class="clipped">{results.run.name}</bdi>
    </a>
    <div class="line">
      <select
        aria-label="Metric to review"
        value={metric.id}
        onchange={({ currentTarget }) => view.set({ metric: currentTarget.value })}
      >
        {#each results.summaries as { metric: { id, about } } (id)}<option value={id}>{about.title}</option>{/each}
      </select>
      <button class="button chip" aria-pressed={isRandom} onclick={() => view.set({ queue: undefined })}>
        At random
      </button>
      <button class="button chip" aria-pressed={!isRandom} onclick={() => view.set({ queue: 'doubtful' })}>
        Most doubtful first
      </button>
    </div>
  </div>
  <div class="line apart">
    <p class="label" role="status">Review · {plural(reviewed, 'row')} done</p>
    <div class="line">
      <button class="button quiet" disabled={!position} onclick={() => step(-1)}>
        <kbd aria-hidden="true">←</kbd> Back
      </button>
      <button class="button quiet" disabled={position >= queue.length} onclick={() => step(1)}>
        Skip <kbd aria-hidden="true">→</kbd>
      </button>
    </div>
  </div>
  {#if stored.current}
    {const { row, sample, cells } = $derived(stored.current)}
    {const score = $derived(cells[metric.id]?.score)}
    <h1 dir="auto">{sample.question ?? `Row ${sample.id}`}</h1>
    {#if score?.status === 'scored'}<ReviewBar
        {results}
        {row}
        {metric}
        pass={score.pass}
        {isRandom}
        ondecided={() => queue[position] === row && step(1)}
      />{/if}
    <RowView {sample} {metric} {score}>
      {#snippet underClaim(_, index)}<ClaimReview {results} {row} metric={metric.id} {index} />{/snippet}
    </RowView>
  {:else if position >= queue.length}
    <h1>Review</h1>
    <Notice tone="good">There is no scored row left in this queue.</Notice>
  {/if}
  <AgreementPanel {results} summary={view.summary} />
</div>

<style>
  .queue {
    gap: 1rem;
  }
  .back {
    max-width: 100%;
    margin-inline-start: -0.55em;
  }
  h1 {
    font-size: 1.6rem;
  }
</style>
