<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { untrack } from 'svelte';
  import { plural } from '../../analysis/wording';
  import { BUNDLE_EXTENSION } from '../../core/bundle';
  import { isDisputed, opinionOf } from '../../core/review';
  import { whyUnteachable } from '../../evaluation/profiles';
  import { dataWork } from '../app/data-work';
  import { saveFile } from '../app/files';
  import { route } from '../app/route.svelte';
  import { shortcuts } from '../app/shortcuts';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import type { View } from '../results/view.svelte';
  import RowView from '../row/RowView.svelte';
  import { storedRow } from '../row/stored-row.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import AgreementPanel from './AgreementPanel.svelte';
  import ClaimReview from './ClaimReview.svelte';
  import Learn from './Learn.svelte';
  import { reviewQueue } from './queue';
  import ReviewBar from './ReviewBar.svelte';
  import { reviewer } from './reviewer.svelte';
  import SettleBar from './SettleBar.svelte';
  import Team from './Team.svelte';

  const { results, view }: { results: Results; view: View } = $props();
  const { metric } = $derived(view.summary);
  const QUEUES = { random: 'At random', doubtful: 'Most doubtful first', disputed: 'Disagreements' };
  const { handout } = untrack(() => results.run);
  const kind = (['doubtful', 'disputed'] as const).find((name) => !handout && name === route.query.queue) ?? 'random';
  const isBlind = $derived(handout?.isBlind ?? (route.query.blind === '1' && kind !== 'disputed'));
  const disputed = $derived(
    results.reviews.filter((review) => review.metric === metric.id && isDisputed(review)).map(({ row }) => row),
  );
  const queue = untrack(() =>
    kind === 'disputed'
      ? disputed
      : reviewQueue(
          results.rows,
          view.summary,
          results.reviews,
          kind === 'random' ? results.run.seed : undefined,
          results.reviewer,
        ),
  );
  const task = new Task();
  let position = $state(0);
  const stored = storedRow(
    () => results,
    () => queue[position],
  );
  const reviewed = $derived(
    results.reviews.filter(
      (review) => review.metric === metric.id && opinionOf(review, results.reviewer)?.good !== undefined,
    ).length,
  );
  const step = (by: number): number => (position = Math.max(0, Math.min(queue.length, position + by)));
  const isTeachable = $derived(
    !whyUnteachable(
      results.run.setup,
      results.run.setup.metrics.find(({ id }) => id === metric.id),
    ),
  );
  const sendBack = (): Promise<void> =>
    task.run(async (doing) =>
      saveFile(await dataWork('bundle', results.run.id, doing), `Reviewed by ${results.reviewer}${BUNDLE_EXTENSION}`),
    );
</script>

<svelte:window onkeydown={shortcuts({ ArrowLeft: () => step(-1), ArrowRight: () => step(1) })} />

<div class="stack queue">
  {#if handout}
    <Notice>
      <bdi>{handout.reviewer}</bdi>, you were given {plural(results.run.size, 'row')} to review. Your work is kept in this
      browser. Save it, and send the file back.
      {#snippet action()}<button class="button primary" onclick={sendBack}>Save my reviews</button>{/snippet}
    </Notice>
    <TaskStatus {task} />
  {:else}
    <div class="line apart">
      <a class="button quiet back" href={view.at('', { queue: undefined, blind: undefined })}>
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
        {#each Object.entries(QUEUES) as [name, label] (name)}
          {#if name !== 'disputed' || disputed.length || kind === name}
            <button
              class="button chip"
              aria-pressed={kind === name}
              onclick={() => view.set({ queue: name === 'random' ? undefined : name })}
            >
              {label}{name === 'disputed' ? ` ${disputed.length}` : ''}
            </button>
          {/if}
        {/each}
        <button
          class="button chip"
          disabled={kind === 'disputed'}
          aria-pressed={isBlind}
          onclick={() => view.set({ blind: isBlind ? undefined : 1 })}
        >
          Hide the verdict
        </button>
        <input
          class="name"
          dir="auto"
          aria-label="Your name"
          placeholder="Your name"
          value={reviewer.name}
          onchange={({ currentTarget }) => reviewer.rename(currentTarget.value)}
        />
      </div>
    </div>
  {/if}
  {#if kind === 'doubtful'}<p class="muted small">
      These rows teach the checker most. They are no fair sample, so the failure rate leaves them out.
    </p>{/if}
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
    {#if kind === 'disputed'}
      <SettleBar {results} {row} metric={metric.id} onsettled={() => queue[position] === row && step(1)} />
    {:else if score?.status === 'scored'}<ReviewBar
        {results}
        {row}
        {metric}
        pass={score.pass}
        isRandom={kind === 'random'}
        {isBlind}
        ondecided={() => queue[position] === row && step(1)}
      />{/if}
    <RowView {sample} {metric} {score} isBlind={isBlind && results.ownOpinionOf(row, metric.id)?.good === undefined}>
      {#snippet underClaim(_, index)}<ClaimReview {results} {row} metric={metric.id} {index} />{/snippet}
    </RowView>
  {:else if position >= queue.length}
    <h1>Review</h1>
    <Notice tone="good">There is no scored row left in this queue.</Notice>
  {/if}
  <!-- Tallies that move with each verdict would give the checker's away. -->
  {#if !handout && (!isBlind || position >= queue.length)}
    <AgreementPanel {results} summary={view.summary} />
    <Team {results} metric={metric.id} />
    {#if isTeachable}<Learn {results} metric={metric.id} />{/if}
  {/if}
</div>

<style>
  .queue {
    gap: 1rem;
  }
  .back {
    max-width: 100%;
    margin-inline-start: -0.55em;
  }
  .name {
    width: 9rem;
  }
  h1 {
    font-size: 1.6rem;
  }
</style>
