<script lang="ts">
  import { plural } from '../../analysis/wording';
  import { BUNDLE_EXTENSION } from '../../core/bundle';
  import { at } from '../../core/lists';
  import { nameKey } from '../../core/review';
  import { sharedOut } from '../../export/handouts';
  import { dataWork } from '../app/data-work';
  import { saveFile } from '../app/files';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const { results, metric, onclose }: { results: Results; metric: string; onclose: () => void } = $props();
  const task = new Task();
  let [names, size, overlap, isBlind] = $state(['', 60, 25, true]);
  const reviewers = $derived(
    [...new Map(names.split(/[,;，、]/).map((name) => [nameKey(name), name.trim()])).values()].filter(Boolean),
  );
  const drawn = $derived(
    new Set(results.reviews.flatMap((one) => (one.metric === metric && one.drawn === 'random' ? [one.row] : []))),
  );
  const isOpen = $derived(results.rows.map((briefs, row) => briefs[metric]?.status === 'scored' && !drawn.has(row)));
  const hands = $derived(
    reviewers.length && size > 0
      ? sharedOut(isOpen, results.run.seed, { reviewers, size, overlap: overlap / 100 })
      : [],
  );

  const save = (reviewer: string, rows: number[]): Promise<void> =>
    task.run(async (doing) => {
      const file = await dataWork('handOut', { runId: results.run.id, rows, reviewer, metric, isBlind }, doing);
      saveFile(file, `Review by ${reviewer}${BUNDLE_EXTENSION}`);
    }, 'Writing the file');
</script>

<Dialog title="Hand out a sample" {onclose}>
  <p class="muted">
    Each person gets a file of rows drawn at random from those not yet reviewed, and opens it in Chambers. Drop the
    files that come back on your start screen, in any order.
  </p>
  <label class="field">
    <span>Reviewers, parted by commas</span><input type="text" dir="auto" bind:value={names} />
  </label>
  <label class="line apart">Rows in all <input type="number" min="1" bind:value={size} /></label>
  <label class="line apart">
    Percent of them that two people get <input type="number" min="0" max="100" bind:value={overlap} />
  </label>
  <label class="option">
    <input type="checkbox" bind:checked={isBlind} /> Blind: show the checker’s verdict only after theirs
  </label>
  <div class="line">
    {#each hands as rows, place (place)}
      <button class="button" disabled={!rows.length} onclick={() => save(at(reviewers, place), rows)}>
        <span>Save for <bdi>{reviewers[place]}</bdi> ({plural(rows.length, 'row')})</span>
      </button>
    {/each}
  </div>
  <TaskStatus {task} />
</Dialog>

<style>
  [type='number'] {
    width: 6rem;
  }
</style>
