<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { untrack } from 'svelte';
  import { breakages, seriesOf, stopsWith, type Stop } from '../../analysis/trend';
  import { count, day, figure, plural, span } from '../../analysis/wording';
  import { at, inTurn } from '../../core/lists';
  import type { Metric } from '../../core/metric';
  import { library } from '../app/library.svelte';
  import { address } from '../app/route.svelte';
  import { sideOf } from '../compare/sides';
  import type { Results } from '../results/results.svelte';
  import type { View } from '../results/view.svelte';
  import Meter from '../widgets/Meter.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TrendLine from './TrendLine.svelte';

  const LISTED_ROWS = 50;
  const { results, view }: { results: Results; view: View } = $props();
  const { metric } = $derived(view.summary);
  const loading = untrack(() => {
    const sizeOf = (datasetId: string): number => library.dataset(datasetId)?.rowCount ?? 0;
    const alike = library.runs.filter(
      ({ datasetId, handout }) => !handout && Math.abs(Math.log(sizeOf(datasetId) / results.dataset.rowCount)) < 0.5,
    );
    return inTurn(alike, sideOf).then((sides) =>
      seriesOf(sides.find(({ run }) => run.id === results.run.id) ?? results, sides),
    );
  });
  const summaryIn = ({ summaries }: Stop, { id }: Metric) =>
    at(
      summaries.filter((one) => one.metric.id === id),
      0,
    );
</script>

<div class="stack page">
  <div class="stack">
    <p><a class="button quiet back" href={view.at()}><ArrowLeft /> <bdi class="clipped">{results.run.name}</bdi></a></p>
    <h1>Trend</h1>
  </div>
  {#await loading}
    <Meter label="Opening the runs" />
  {:then series}
    {const broken = $derived(breakages(series, results, metric))}
    {#if series.length < 2}
      <Notice>
        This is the only run of these questions. Evaluate another version of the answers, or open its bundle.
      </Notice>
    {:else}
      <p class="lead">
        {plural(series.length, 'run')} of these questions, the oldest answers first. Bars are 95% ranges, and the dashes the
        target. All are held to this run’s pass marks.
      </p>
      <div class="grid cards">
        {#each results.summaries as { metric: one, target } (one.id)}
          <article class={['card stack', { chosen: one.id === metric.id }]}>
            <h2>
              <button class="link" aria-pressed={one.id === metric.id} onclick={() => view.set({ metric: one.id })}>
                {one.about.title}
              </button>
            </h2>
            <TrendLine points={stopsWith(series, one).map((stop) => summaryIn(stop, one))} scale={one.scale} {target} />
          </article>
        {/each}
      </div>
      <div class="card flush">
        <table aria-label="Runs">
          <thead><tr><th>Run</th><th>{metric.about.title}</th><th>Flagged</th></tr></thead>
          <tbody>
            {#each series as stop (stop.run.id)}
              <tr>
                <td>
                  <a dir="auto" href="#/run/{stop.run.id}">{stop.run.name}</a>
                  <span class="muted small">{day(stop.run.createdAt)}</span>
                </td>
                {#if stopsWith([stop], metric).length}
                  {const { mean, interval, flagged, scored } = $derived(summaryIn(stop, metric))}
                  <td class="figure">{figure(mean)} <span class="muted small">{span(interval)}</span></td>
                  <td class="figure">{count(flagged)} of {count(scored)}</td>
                {:else}
                  <td class="muted" colspan="2">{stop.unlike.get(metric.id) ?? 'Not scored on this.'}</td>
                {/if}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
      <section class="stack" aria-label="Broken rows">
        <h2>
          {#if series[0]?.run.id === results.run.id}
            “<bdi>{results.run.name}</bdi>” has the oldest answers. Open a later run to see which rows broke.
          {:else}
            {plural(broken.length, 'row')} that once passed, and fail in “<bdi>{results.run.name}</bdi>”
          {/if}
        </h2>
        {#each broken.slice(0, LISTED_ROWS) as { row, brokeIn } (row)}
          <p>
            <a dir="auto" href={view.at(`row/${row + 1}`)}>{results.previews[row]?.question ?? `Row ${row + 1}`}</a>
            <span class="muted small">
              first broke in <a
                href={address(`run/${brokeIn.run.id}/row/${(brokeIn.rowOf.get(row) ?? 0) + 1}`, { metric: metric.id })}
              >
                <bdi>{brokeIn.run.name}</bdi>
              </a>
            </span>
          </p>
        {/each}
        {#if broken.length > LISTED_ROWS}<p class="muted">And {count(broken.length - LISTED_ROWS)} more.</p>{/if}
      </section>
    {/if}
  {/await}
</div>

<style>
  .back {
    max-width: 100%;
    margin-inline-start: -0.55em;
  }
  .cards {
    grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
  }
  .chosen {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  article h2 {
    font: inherit;
    font-weight: 600;
  }
</style>
