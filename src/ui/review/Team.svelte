<script lang="ts">
  import { teamAgreement } from '../../analysis/team';
  import { count, figure, percent, plural, span } from '../../analysis/wording';
  import { opinionOf, type Handout } from '../../core/review';
  import { dataWork } from '../app/data-work';
  import { saveFile } from '../app/files';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import HandOut from './HandOut.svelte';
  import { saveHandout } from './handout-file';
  import Reviewers from './Reviewers.svelte';
  import { reviewers } from './reviewers.svelte';

  const { results, metric }: { results: Results; metric: string } = $props();
  const task = new Task();
  const pairs = $derived(teamAgreement(results.reviews, results.rows, metric));
  const handedOut = $derived((results.run.handedOut ?? []).filter((handout) => handout.metric === metric));
  let dialog = $state<'hand out' | 'reviewers'>();
  const onclose = (): void => void (dialog = undefined);

  function cameBack({ rows, reviewer }: Handout): number {
    const [given, present] = [new Set(rows), reviewers.present(reviewer)];
    return results.reviews.filter(
      (review) => review.metric === metric && given.has(review.row) && opinionOf(review, present)?.good !== undefined,
    ).length;
  }

  const saveAgain = (handout: Handout): Promise<void> =>
    task.run(
      (doing) => saveHandout({ ...handout, reviewer: reviewers.present(handout.reviewer) }, doing),
      'Writing the file',
    );

  const saveLabels = (): Promise<void> =>
    task.run(
      async (doing) =>
        saveFile(
          await dataWork('labels', { runId: results.run.id, metric }, doing),
          `Labels of ${results.run.name}.csv`,
        ),
      'Writing the file',
    );
</script>

<section class="card stack" aria-label="Team">
  <div class="line apart">
    <h2>Review as a team</h2>
    <div class="line">
      <button class="button" onclick={() => (dialog = 'hand out')}>Hand out a sample</button>
      <button class="button" onclick={() => (dialog = 'reviewers')}>Rename or join reviewers</button>
      <button class="button" disabled={!pairs.length} onclick={saveLabels}>Export the labels</button>
    </div>
  </div>
  {#if pairs.length}
    <table class="small">
      <thead><tr><th>Between</th><th>Rows</th><th>They agree on</th><th>Kappa</th></tr></thead>
      <tbody>
        {#each pairs as { between, rows, agreed, interval, kappa }, index (index)}
          <tr>
            <td><bdi>{between[0]}</bdi> and <bdi>{between[1]}</bdi></td>
            <td class="figure">{count(rows)}</td>
            <td class="figure">{percent(agreed / rows)} <span class="muted">{span(interval, percent)}</span></td>
            <td class="figure">{figure(kappa)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <p class="muted">Give each colleague a file of rows. No server is needed.</p>
  {/if}
  {#each handedOut as handout, index (index)}
    <p class="line small">
      <span>
        <bdi>{reviewers.nameOf(handout.reviewer)}</bdi> has returned {count(cameBack(handout))} of {plural(
          handout.rows.length,
          'row',
        )}.
      </span>
      <button class="link" onclick={() => saveAgain(handout)}>Save their file again</button>
    </p>
  {/each}
  <TaskStatus {task} />
</section>
{#if dialog === 'hand out'}<HandOut {results} {metric} {onclose} />{:else if dialog}<Reviewers {onclose} />{/if}
