<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Dataset, Run } from '../../core/run';
  import { route } from '../app/route.svelte';
  import Present from '../present/Present.svelte';
  import Returned from '../review/Returned.svelte';
  import ReviewQueue from '../review/ReviewQueue.svelte';
  import { reviewers } from '../review/reviewers.svelte';
  import RowScreen from '../row/RowScreen.svelte';
  import Meter from '../widgets/Meter.svelte';
  import Missing from '../widgets/Missing.svelte';
  import Overview from './Overview.svelte';
  import { Results } from './results.svelte';
  import { View } from './view.svelte';

  const { run, dataset }: { run: Run; dataset: Dataset } = $props();
  const results = untrack(() => new Results(run, dataset));
  const view = new View(results);
  const [, , screen, row = ''] = $derived(route.parts);
  onDestroy(results.follow());
  const loading = results.load();
</script>

{#await loading}
  <Meter label="Opening the run" />
{:then}
  {#if run.handout?.isReturned}
    <Returned {results} handout={run.handout} />
  {:else if run.handout}
    <ReviewQueue {results} {view} />
  {:else if !screen}
    <Overview {results} {view} />
  {:else if screen === 'row' && results.previews[Number(row) - 1]}
    <RowScreen {results} {view} row={Number(row) - 1} />
  {:else if screen === 'review'}
    {#key `${view.summary.metric.id} ${route.query.queue} ${reviewers.handovers}`}<ReviewQueue {results} {view} />{/key}
  {:else if screen === 'present'}
    <Present {results} {view} />
  {:else}
    <Missing what={screen === 'row' ? 'row' : 'page'} />
  {/if}
{/await}
