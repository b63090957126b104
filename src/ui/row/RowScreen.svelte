<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import PenLine from '@lucide/svelte/icons/pen-line';
  import { count } from '../../analysis/wording';
  import { at } from '../../core/lists';
  import { extraText } from '../../core/sample';
  import { shortcuts } from '../app/shortcuts';
  import { address, route } from '../app/route.svelte';
  import Chat from '../chat/Chat.svelte';
  import MetricHelp from '../metrics/MetricHelp.svelte';
  import type { Results } from '../results/results.svelte';
  import type { View } from '../results/view.svelte';
  import ClaimReview from '../review/ClaimReview.svelte';
  import ReviewBar from '../review/ReviewBar.svelte';
  import AddToSet from '../sets/AddToSet.svelte';
  import Explain from './Explain.svelte';
  import MetricTabs from './MetricTabs.svelte';
  import RowVerdict from './RowVerdict.svelte';
  import RowView from './RowView.svelte';
  import { storedRow } from './stored-row.svelte';

  const { results, view, row: asked }: { results: Results; view: View; row: number } = $props();
  const stored = storedRow(
    () => results,
    () => asked,
  );
  const { run } = $derived(results);
  const { metric } = $derived(
    route.query.show
      ? results.summaryOf(route.query.show)
      : (view.check ?? (view.verdicts ? results.summaryFor(stored.current?.row ?? asked) : view.summary)),
  );
  const position = $derived(view.shown.indexOf(asked));
  const turns = $derived(
    results.conversations.find((own) => own.length > 1 && own.includes(stored.current?.row ?? -1)),
  );

  function step(by: number): void {
    const next = view.shown[position + by];
    if (next !== undefined) route.go(view.at(`row/${next + 1}`, { show: route.query.show }));
  }
</script>

<svelte:window onkeydown={shortcuts({ ArrowLeft: () => step(-1), ArrowRight: () => step(1) })} />

<div class="stack row">
  <div class="line apart">
    <a class="button quiet back" href={view.at()}><ArrowLeft /> <bdi class="clipped">{run.name}</bdi></a>
    <div class="line">
      {#if stored.current}<AddToSet {results} stored={stored.current} />{/if}
      <a class="button quiet" data-tour="edit" href={address('check', { data: run.datasetId, row: asked + 1 })}>
        <PenLine /> Edit and check again
      </a>
      {#if position >= 0}<span class="muted small figure">
          {count(position + 1)} of {count(view.shown.length)}
        </span>{/if}
      <button class="button" aria-label="Previous row" disabled={position <= 0} onclick={() => step(-1)}>
        <ChevronLeft />
      </button>
      <button class="button" aria-label="Next row" disabled={position + 1 >= view.shown.length} onclick={() => step(1)}>
        <ChevronRight />
      </button>
    </div>
  </div>
  {#if stored.current}
    {const { row, sample, cells } = $derived(stored.current)}
    {const score = $derived(cells[metric.id]?.score)}
    {#snippet opened()}
      <RowVerdict judgement={at(results.verdicts, row)} {cells} setup={run.setup} shown={metric.id} />
      <MetricTabs
        metrics={results.summaries.map((summary) => summary.metric)}
        {cells}
        chosen={metric.id}
        onchoose={(show) => route.replace(route.with({ show }))}
      />
      <MetricHelp {metric} mode={score?.status === 'scored' ? score.by.mode : undefined} />
      <RowView {sample} {metric} {score} isInChat={turns !== undefined}>
        {#snippet underClaim(claim, index)}
          <ClaimReview {results} {row} metric={metric.id} {index} />
          <Explain {run} {row} {metric} {score} claim={{ start: claim.at.start, end: claim.at.end }} />
        {/snippet}
        {#if metric.group === 'rubric'}<Explain {run} {row} {metric} {score} />{/if}
      </RowView>
      {#if score?.status === 'scored'}{#key `${row} ${metric.id}`}<ReviewBar
            {results}
            {row}
            {metric}
            pass={score.pass}
          />{/key}{/if}
      <details>
        <summary>Other columns</summary>
        <dl class="small">
          <dt class="muted">Id</dt>
          <dd class="written">{sample.id}</dd>
          {#each Object.keys(sample.extra) as name (name)}<dt class="muted">{name}</dt>
            <dd class="written" dir="auto">{extraText(sample, name)}</dd>{/each}
        </dl>
      </details>
    {/snippet}
    {#if turns}
      <Chat {results} {view} {turns} {row} {metric}>{@render opened()}</Chat>
    {:else}
      <h1 dir="auto" class={{ long: (sample.question?.length ?? 0) > 140 }}>{sample.question ?? `Row ${sample.id}`}</h1>
      {@render opened()}
    {/if}
  {/if}
</div>

<style>
  .row {
    gap: 1rem;
  }
  .back {
    max-width: 100%;
    margin-inline-start: -0.55em;
  }
  .long {
    font-size: 1.25rem;
    line-height: 1.4;
    text-wrap: wrap;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: 0.25rem 1rem;
  }
</style>
