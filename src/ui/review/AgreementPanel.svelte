<script lang="ts">
  import type { Summary } from '../../analysis/summary';
  import { count, figure, percent, plural, span } from '../../analysis/wording';
  import { FEWEST_REVIEWS } from '../../stats/corrected-rate';
  import { dataWork } from '../app/data-work';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const { results, summary }: { results: Results; summary: Summary } = $props();
  const task = new Task();
  const { agreement, from } = $derived(results.agreementOn(summary));

  function adopt(threshold: number): Promise<void> {
    const input = { runId: results.run.id, options: { [summary.metric.id]: { threshold } } };
    return task.run((doing) => dataWork('rescore', input, doing));
  }
</script>

<section class="card stack" aria-label="Agreement">
  <h2>How far can the checker be trusted here?</h2>
  {#if agreement}
    {const { table, corrected, kappa, suggested } = $derived(agreement)}
    <div class="grid">
      <div class="stack tight">
        <p class="label">True failure rate</p>
        <p class="big">{corrected ? percent(corrected.rate) : '–'}</p>
        <p class="muted small">
          {#if corrected}
            95% range {span(corrected.interval, percent)}. The checker’s own {percent(
              summary.flagged / summary.scored,
            )}, corrected by {from
              ? `${plural(agreement.count, 'label')} in “${from}”, taken as a random sample`
              : plural(agreement.count, 'random review')}.
          {:else}
            It takes {FEWEST_REVIEWS} random reviews. So far: {count(agreement.count)}.
          {/if}
        </p>
      </div>
      <table class="small">
        <thead><tr><td></td><th>People: good</th><th>People: bad</th></tr></thead>
        <tbody>
          <tr>
            <th>Passed</th><td>{count(table.bothPass)}</td><td class={[table.misses > 0 && 'toned bad']}>
              {count(table.misses)} missed
            </td>
          </tr>
          <tr>
            <th>Flagged</th><td class={[table.falseAlarms > 0 && 'toned bad']}>
              {plural(table.falseAlarms, 'false alarm')}
            </td><td>
              {count(table.bothFail)}
            </td>
          </tr>
        </tbody>
      </table>
      <div class="stack tight">
        <p class="label">Agreement beyond chance (Cohen’s kappa)</p>
        <p class="big">{kappa === undefined ? '–' : `κ ${figure(kappa)}`}</p>
        <p class="muted small">
          {kappa === undefined ? 'It needs both good and bad rows.' : '0 is chance, and 1 is perfect.'}
        </p>
      </div>
    </div>
    {#if suggested !== undefined}
      <p class="line">
        A threshold of {suggested} would agree better with these rows, though less so with new ones.
        <button class="button" disabled={task.busy} onclick={() => adopt(suggested)}>Use {suggested}</button>
      </p>
    {/if}
    <TaskStatus {task} />
  {:else}
    <p class="muted">
      Review some rows drawn at random; thirty is a good start. Rows that were picked by hand, or for being doubtful,
      are left out of the estimate.
    </p>
  {/if}
</section>

<style>
  .grid {
    --least: 15rem;
    align-items: start;
    gap: 1.5rem 2.5rem;
  }
  .big {
    font: 2rem/1.1 var(--serif);
  }
</style>
