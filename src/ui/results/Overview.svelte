<script lang="ts">
  import { countQuadrants } from '../../analysis/explore';
  import { leading } from '../../analysis/wording';
  import { warningsFor } from '../../evaluation/warnings';
  import { SERVER_JUDGE } from '../../models/server-api';
  import MetricHelp from '../metrics/MetricHelp.svelte';
  import Notice from '../widgets/Notice.svelte';
  import AdviceList from './AdviceList.svelte';
  import Filters from './Filters.svelte';
  import FixFirst from './FixFirst.svelte';
  import HowMade from './HowMade.svelte';
  import MetricCard from './MetricCard.svelte';
  import type { Results } from './results.svelte';
  import RowTable from './RowTable.svelte';
  import RunBar from './RunBar.svelte';
  import RunHeading from './RunHeading.svelte';
  import Slices from './Slices.svelte';
  import Stages from './Stages.svelte';
  import Verdict from './Verdict.svelte';
  import type { View } from './view.svelte';

  const { results, view }: { results: Results; view: View } = $props();
  const { run, dataset, advice } = $derived(results);
  const { summaries } = $derived(view);
  const lead = $derived(leading(summaries));
  const counts = $derived(countQuadrants(results.rows));
  const count = $derived(view.byConversation ? 'conversations' : undefined);
  let rows: HTMLElement;

  function filter(change: Parameters<View['set']>[0]): void {
    view.showOnly(change);
    rows.scrollIntoView({ behavior: 'smooth', block: 'nearest' });
  }
</script>

<div class="stack page">
  <div class="stack">
    <RunHeading {run} />
    <RunBar {results} />
    {#each warningsFor(dataset, run.setup, run.models) as warning (warning)}<Notice tone="warn">
        {warning}
      </Notice>{/each}
    {#if run.setup.judge === SERVER_JUDGE && run.models.judge}<Notice>
        This run’s text is sent to your judge: {run.models.judge.device}.
      </Notice>{/if}
  </div>
  {#if lead}<Verdict
      {results}
      {summaries}
      {lead}
      onchoose={(metric) => filter({ metric, outcome: 'flagged', count })}
    />{/if}
  {#if results.conversations.length}
    <div class="line" role="group" aria-label="Count">
      <button class="button chip" aria-pressed={!view.byConversation} onclick={() => view.set({ count: undefined })}>
        By turn
      </button>
      <button
        class="button chip"
        aria-pressed={view.byConversation}
        onclick={() => view.set({ count: 'conversations' })}
      >
        By conversation
      </button>
      {#if view.byConversation}<span class="muted small">Each conversation counts once, by its worst turn.</span>{/if}
    </div>
  {/if}
  <section class="stack" aria-label="Scores" data-tour="scores">
    <div class="grid cards">
      {#each view.featured as summary (summary.metric.id)}
        <MetricCard
          {summary}
          chosen={summary.metric.id === view.summary.metric.id}
          bin={view.bin}
          onchoose={(bin) =>
            bin === undefined
              ? view.set({ metric: summary.metric.id, bin })
              : filter({ metric: summary.metric.id, bin, count })}
        />
      {/each}
    </div>
    {#if view.showsAll || view.featured.length < summaries.length}
      <p>
        <button class="button chip" onclick={() => view.set({ scores: view.showsAll ? undefined : 'all' })}>
          {view.showsAll ? 'Show only the main scores' : `Show all ${summaries.length} scores`}
        </button>
      </p>
    {/if}
  </section>
  <FixFirst {results} {view} onchoose={(topic) => filter({ topic })} />
  {#if counts || advice.length}
    <div class="grid causes" data-tour="causes">
      {#if counts}
        <section class="card stack">
          <h2>Is the search or the answer at fault?</h2>
          <Stages {counts} chosen={view.quadrant} onchoose={(stage) => filter({ stage })} />
          <p class="muted small">This leaves out answers that decline, and does not ask whether an answer is right.</p>
        </section>
      {/if}
      <section class="card stack">
        <h2>What to try</h2>
        <AdviceList
          {advice}
          chosen={view.advice?.stage}
          onchoose={(stage) => filter({ advice: stage, metric: advice.find((one) => one.stage === stage)?.metric })}
        />
      </section>
    </div>
  {/if}
  <section class="stack" bind:this={rows}>
    <h2>{view.bestFirst ? 'Best' : 'Worst'} first, by “{view.summary.metric.about.title}”</h2>
    <MetricHelp
      metric={view.summary.metric}
      mode={run.setup.metrics.find(({ id }) => id === view.summary.metric.id)?.mode}
    />
    <Filters {results} {view} />
    {#if view.column !== undefined}<Slices {results} {view} />{/if}
    <RowTable {results} {view} />
  </section>
  <HowMade {run} {dataset} />
</div>

<style>
  .cards {
    grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
  }
  .causes {
    --least: 26rem;
  }
</style>
