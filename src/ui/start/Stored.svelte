<script lang="ts">
  import { day, dayAndTime, plural } from '../../analysis/wording';
  import { grouped } from '../../core/lists';
  import { deleteDataset, renameDataset } from '../../storage/datasets';
  import { deleteRun, updateRun } from '../../storage/runs';
  import { library } from '../app/library.svelte';
  import { address } from '../app/route.svelte';
  import AtRisk from '../privacy/AtRisk.svelte';
  import { safety } from '../privacy/safety.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Rename from '../widgets/Rename.svelte';

  const TONES = {
    running: 'info',
    paused: 'plain',
    cancelled: 'plain',
    interrupted: 'warn',
    halted: 'bad',
    finished: 'good',
  };
</script>

<section class="stack" aria-labelledby="stored">
  <div class="line apart">
    <h2 id="stored">In this browser</h2>
    {#if library.runs.length > 1}<a class="button" href="#/compare">Compare runs</a>{/if}
  </div>
  {#if safety.uncopied}<AtRisk />{/if}
  {#each grouped(library.runs, ({ assistant }) => assistant) as [name, runs] (name)}
    {#if name}
      <p class="card line apart">
        <span>
          <strong dir="auto">{name}</strong>
          <span class="muted small">An assistant, with {plural(runs.length, 'run')}</span>
        </span>
        <a class="button" href={address('trend', { runs: runs[0]?.id })}>See its trend</a>
      </p>
    {/if}
  {/each}
  {#each library.datasets as { id, name, rowCount, createdAt } (id)}
    <article class="card">
      <div class="line apart">
        <div class="name">
          <h3 dir="auto">{name}</h3>
          <p class="muted small">{plural(rowCount, 'row')} · {day(createdAt)}</p>
        </div>
        <div class="line">
          <a class="button" href="#/data/{id}">New run</a>
          <Rename {name} onrename={(next) => renameDataset(id, next)} />
          <Confirm title="Delete {name}" onconfirm={() => deleteDataset(id)}>
            Its rows, runs and reviews go, with everything computed from its text. Your own file is not touched.
          </Confirm>
        </div>
      </div>
      {#each library.runs.filter(({ datasetId }) => datasetId === id) as run (run.id)}
        <div class="run line apart">
          <p class="name">
            <a href="#/run/{run.id}" dir="auto">{run.name}</a>
            <span class="muted small">{plural(run.setup.metrics.length, 'metric')} · {dayAndTime(run.createdAt)}</span>
          </p>
          <div class="line">
            <span class="pill {TONES[library.stateOf(run)]}">{library.stateOf(run)}</span>
            <Rename name={run.name} onrename={(next) => updateRun(run.id, { name: next })} />
            <Confirm title="Delete {run.name}" onconfirm={() => deleteRun(run.id)}>
              Its scores and reviews go. The data set stays.
            </Confirm>
          </div>
        </div>
      {/each}
    </article>
  {/each}
</section>

<style>
  .name {
    flex: 1 1 12rem;
    min-width: 0;
  }
  .name a {
    margin-inline-end: 0.5rem;
    font-weight: 500;
  }
  .run {
    margin-top: 0.6rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
</style>
