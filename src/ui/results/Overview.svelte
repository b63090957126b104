<script lang="ts">
  import { warningsFor } from '../../evaluation/warnings';
  import { SERVER_JUDGE } from '../../models/server-api';
  import MetricHelp from '../metrics/MetricHelp.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Causes from './Causes.svelte';
  import Filters from './Filters.svelte';
  import FixFirst from './FixFirst.svelte';
  import Gaps from './Gaps.svelte';
  import HowMade from './HowMade.svelte';
  import MetricCard from './MetricCard.svelte';
  import PassRates from './PassRates.svelte';
  import type { Results } from './results.svelte';
  import RowTable from './RowTable.svelte';
  import RunBar from './RunBar.svelte';
  import RunHeading from './RunHeading.svelte';
  import Slices from './Slices.svelte';
  import Verdict from './Verdict.svelte';
  import type { View } from './view.svelte';

  const { results, view }: { results: Results; view: View } = $props();
  const { run, dataset, causes } = $derived(results);
  const { summaries } = $derived(view);
  const hasUseForDocuments = $derived(
    run.setup.documents !== undefined || causes.some(({ name }) => name === 'search_or_documents'),
  );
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
  <Verdict {results} tally={view.tally} onchoose={(check) => filter({ check, count })} />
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
          tally={view.tally}
          chosen={!view.verdicts && summary.metric.id === view.summary.metric.id}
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
  {#if causes.length || hasUseForDocuments}
    <div class="grid causes" data-tour="causes">
      {#if causes.length}
        <section class="card stack" aria-label="Where the fault lies">
          <h2>Where the fault lies</h2>
          <p class="muted small">Of the answers that are flagged or decline.</p>
          <Causes {causes} onchoose={(cause) => filter({ cause })} />
        </section>
      {/if}
      {#if hasUseForDocuments}<Gaps {results} {view} />{/if}
    </div>
  {/if}
  <PassRates {results} />
  <FixFirst {results} {view} onchoose={(topic) => filter({ topic })} />
  <section class="stack" bind:this={rows}>
    {#if view.verdicts}
      <h2>{view.bestFirst ? 'Best' : 'Worst'} first</h2>
    {:else}
      {const { metric } = $derived(view.summary)}
      <h2>{view.bestFirst ? 'Best' : 'Worst'} first, by “{metric.about.title}”</h2>
      <MetricHelp {metric} mode={run.setup.metrics.find(({ id }) => id === metric.id)?.mode} />
    {/if}
    <Filters {results} {view} />
    {#if view.column !== undefined}<Slices {results} {view} />{/if}
    <RowTable {results} {view} />
  </section>
  <HowMade {run} {dataset} />
</div>

<style>
  .cards {
    grid-template-columns: repeat(auto-fill, minmax(13.2rem, 1fr));
  }
  .causes {
    --least: 26rem;
    align-items: start;
  }
</style>
