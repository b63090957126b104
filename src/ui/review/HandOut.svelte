<script lang="ts">
  import { untrack } from 'svelte';
  import { plural } from '../../analysis/wording';
  import { at } from '../../core/lists';
  import { hasVerdict, rowsHandedOut } from '../../core/review';
  import { nameKey } from '../../core/reviewer';
  import { sharedOut } from '../../export/handouts';
  import { reviewerCalled } from '../../storage/reviewers';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { saveHandout } from './handout-file';

  const { results, metric, onclose }: { results: Results; metric: string; onclose: () => void } = $props();
  const task = new Task();
  let [names, size, overlap, isBlind] = $state(['', 60, 25, true]);
  const reviewers = $derived(
    [...new Map(names.split(/[,;，、]/).map((name) => [nameKey(name), name.trim()])).values()].filter(Boolean),
  );
  // As it was when the dialog opened, since saving one person's file must not deal the others' rows again.
  const isOpen = untrack(() => {
    const reviewed = results.reviews.filter(
      (one) => one.metric === metric && one.drawn === 'random' && hasVerdict(one),
    );
    const taken = new Set([...reviewed.map(({ row }) => row), ...rowsHandedOut(results.run.handedOut, metric)]);
    return results.rows.map((briefs, row) => briefs[metric]?.status === 'scored' && !taken.has(row));
  });
  const hands = $derived(
    reviewers.length && size > 0
      ? sharedOut(isOpen, results.run.seed, { reviewers, size, overlap: overlap / 100 })
      : [],
  );

  const save = (name: string, rows: number[]): Promise<void> =>
    task.run(
      async (doing) =>
        saveHandout({ runId: results.run.id, rows, reviewer: await reviewerCalled(name), metric, isBlind }, doing),
      'Writing the file',
    );
</script>

<Dialog title="Hand out a sample" {onclose}>
  <p class="muted">
    Each person gets a file of rows drawn at random from those not yet reviewed or handed out, and opens it in Chambers.
    Drop the files that come back on Chambers, in any order.
  </p>
  <label class="field">
    <span>Reviewers, parted by commas</span><input type="text" dir="auto" bind:value={names} />
  </label>
  <label class="line apart">Rows in all <input type="number" min="1" bind:value={size} /></label>
  <label class="line apart">
    Percent of them that two people get <input type="number" min="0" max="100" bind:value={overlap} />
  </label>
  <label class="option">
    <input type="checkbox" bind:checked={isBlind} /> Blind: leave the checker’s verdicts out of their files
  </label>
  <div class="line">
    {#each hands as rows, place (place)}
      <button class="button" disabled={!rows.length} onclick={() => save(at(reviewers, place), rows)}>
        <span>Save for <bdi>{reviewers[place]}</bdi> ({plural(rows.length, 'row')})</span>
      </button>
    {/each}
  </div>
  {#if !isOpen.includes(true)}<p class="toned warn">Every scored row has been reviewed or handed out.</p>{/if}
  <TaskStatus {task} />
</Dialog>

<style>
  [type='number'] {
    width: 6rem;
  }
</style>
