<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { untrack } from 'svelte';
  import { plural } from '../../analysis/wording';
  import { BUNDLE_EXTENSION } from '../../core/bundle';
  import { clamp } from '../../core/numbers';
  import { isDisputed, opinionOf, rowsHandedOut } from '../../core/review';
  import { nameOf } from '../../core/reviewer';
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
  import AddToSet from '../sets/AddToSet.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import AgreementPanel from './AgreementPanel.svelte';
  import ClaimReview from './ClaimReview.svelte';
  import Learn from './Learn.svelte';
  import OwnName from './OwnName.svelte';
  import OwnVerdicts from './OwnVerdicts.svelte';
  import { disputedQueue, handoutQueue, reviewQueue, type Queue } from './queue';
  import ReviewBar from './ReviewBar.svelte';
  import SettleBar from './SettleBar.svelte';
  import Team from './Team.svelte';

  const { results, view }: { results: Results; view: View } = $props();
  const { metric } = $derived(view.summary);
  const QUEUES = { random: 'At random', doubtful: 'Most doubtful first', disputed: 'Disagreements' };
  const { handout } = untrack(() => results.run);
  const kind = (['doubtful', 'disputed'] as const).find((name) => !handout && name === route.query.queue) ?? 'random';
  const isBlind = $derived(handout?.isBlind ?? (route.query.blind === '1' && kind !== 'disputed'));
  const reviews = $derived(results.reviews.filter((review) => review.metric === metric.id));
  const disputed = $derived(reviews.filter(isDisputed).map(({ row }) => row));
  const opened = untrack((): Queue => {
    const { rows, run, reviewer } = results;
    if (handout) return handoutQueue(rows.length, reviews, reviewer);
    if (kind === 'disputed') return disputedQueue(reviews);
    const seed = kind === 'random' ? run.seed : undefined;
    return reviewQueue(rows, view.summary, reviews, reviewer, seed, new Set(rowsHandedOut(run.handedOut, metric.id)));
  });
  const task = new Task();
  let queue = $state.raw(opened.rows);
  let position = $state(opened.start);
  $effect(() => {
    if (kind !== 'disputed') return;
    const earlier = untrack(() => ({ rows: queue, start: position }));
    const { rows, start } = disputedQueue(reviews, earlier);
    queue = rows;
    position = start;
  });

  /** A row that was opened from the list of one's verdicts. The queue waits meanwhile. */
  let picked = $state<number>();
  const shown = $derived(picked ?? queue[position]);
  const stored = storedRow(
    () => results,
    () => shown,
  );
  let isSaving = $state(false);
  /** The row on the screen is about to go, so a verdict would replace its own, or fall on a row that nobody has seen. */
  const isBetweenRows = $derived(isSaving || stored.current?.row !== shown);
  const countDone = (): number => reviews.filter((one) => opinionOf(one, results.reviewer)?.good !== undefined).length;
  /** It rises as the next row shows, since reviewers take it as the sign to go on. */
  let reviewed = $state(untrack(countDone));
  $effect.pre(() => {
    if (!isBetweenRows) reviewed = countDone();
  });
  const isDone = (row: number): boolean =>
    kind === 'disputed' ? !disputed.includes(row) : results.ownOpinionOf(row, metric.id)?.good !== undefined;
  /** Where the first row is that was skipped, or whose verdict was cleared. */
  const passedOver = $derived(shown === undefined ? queue.findIndex((row) => !isDone(row)) : -1);

  function step(by: number): void {
    if (picked === undefined) position = clamp(position + by, 0, queue.length);
    picked = undefined;
  }

  async function inTurn(save: () => Promise<boolean>): Promise<void> {
    if (isBetweenRows) return;
    const row = shown;
    isSaving = true;
    const isSaved = await save();
    isSaving = false;
    if (isSaved && shown === row) step(1);
  }

  function pick(row: number): void {
    picked = row;
    scrollTo({ top: 0 });
  }

  const isTeachable = $derived(
    !whyUnteachable(
      results.run.setup,
      results.run.setup.metrics.find(({ id }) => id === metric.id),
    ),
  );
  const sendBack = (): Promise<void> =>
    task.run(async (doing) =>
      saveFile(
        await dataWork('bundle', results.run.id, doing),
        `Reviewed by ${nameOf(results.reviewer)}${BUNDLE_EXTENSION}`,
      ),
    );
</script>

<svelte:window onkeydown={shortcuts({ ArrowLeft: () => step(-1), ArrowRight: () => step(1) })} />

<div class="stack queue">
  {#if handout}
    <Notice>
      <bdi>{nameOf(results.reviewer)}</bdi>, you were given {plural(results.run.size, 'row')} to review. Your work is kept
      in this browser. Save it, and send the file back.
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
          {#each results.summaries as { metric: { id, about } } (id)}<option value={id}>
              {about.title} ({id})
            </option>{/each}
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
        <OwnName />
      </div>
    </div>
  {/if}
  {#if kind === 'doubtful'}<p class="muted small">
      These rows teach the checker most. They are no fair sample, so the failure rate leaves them out.
    </p>{/if}
  <div class="line apart">
    <p class="label" role="status">Review · {plural(reviewed, 'row')} done</p>
    <div class="line">
      {#if stored.current}<AddToSet {results} stored={stored.current} {isBlind} />{/if}
      <button class="button quiet" disabled={!position && picked === undefined} onclick={() => step(-1)}>
        <kbd aria-hidden="true">←</kbd> Back
      </button>
      <button class="button quiet" disabled={shown === undefined} onclick={() => step(1)}>
        Skip <kbd aria-hidden="true">→</kbd>
      </button>
    </div>
  </div>
  {#if stored.current}
    {const { row, sample, cells } = $derived(stored.current)}
    {const score = $derived(cells[metric.id]?.score)}
    <h1 dir="auto">{sample.question ?? `Row ${sample.id}`}</h1>
    {#if kind === 'disputed' && picked === undefined}
      <SettleBar {results} {row} metric={metric.id} {inTurn} />
    {:else}
      <ReviewBar
        {results}
        {row}
        {metric}
        pass={isBlind || score?.status !== 'scored' ? undefined : score.pass}
        isRandom={handout !== undefined || (kind === 'random' && picked === undefined)}
        {inTurn}
      />
    {/if}
    <RowView {sample} {metric} {score} {isBlind}>
      {#snippet underClaim(_, index)}<ClaimReview {results} {row} metric={metric.id} {index} />{/snippet}
    </RowView>
  {:else if shown === undefined}
    <h1>Review</h1>
    {#if passedOver < 0}
      <Notice tone="good">
        {handout
          ? 'You have reviewed every row. Choose “Save my reviews”, and send the file back.'
          : 'There is no row left in this queue.'}
      </Notice>
    {:else}
      <Notice>
        That was the last row, but some {kind === 'disputed' ? 'are not settled' : 'have no verdict of yours'}.
        {#snippet action()}<button class="button" onclick={() => (position = passedOver)}>
            Go to the first
          </button>{/snippet}
      </Notice>
    {/if}
  {/if}
  <OwnVerdicts {results} metric={metric.id} onopen={pick} />
  <!-- Tallies that move with each verdict would give the checker's away. -->
  {#if !handout && !isBlind}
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
  h1 {
    font-size: 1.6rem;
  }
</style>
