<script lang="ts">
  import { teamAgreement } from '../../analysis/team';
  import { count, figure, percent, span } from '../../analysis/wording';
  import { dataWork } from '../app/data-work';
  import { saveFile } from '../app/files';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import HandOut from './HandOut.svelte';

  const { results, metric }: { results: Results; metric: string } = $props();
  const task = new Task();
  const pairs = $derived(teamAgreement(results.reviews, results.rows, metric));
  let isHandingOut = $state(false);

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
      <button class="button" onclick={() => (isHandingOut = true)}>Hand out a sample</button>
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
  <TaskStatus {task} />
</section>
{#if isHandingOut}<HandOut {results} {metric} onclose={() => (isHandingOut = false)} />{/if}
