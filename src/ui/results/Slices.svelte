<script lang="ts">
  import { summarise } from '../../analysis/summary';
  import { tallyOf } from '../../analysis/tally';
  import { count, figure, span } from '../../analysis/wording';
  import { at } from '../../core/lists';
  import RangeBar from '../charts/RangeBar.svelte';
  import type { Results } from './results.svelte';
  import type { View } from './view.svelte';

  const { results, view }: { results: Results; view: View } = $props();
  const { metric, threshold, target } = $derived(view.summary);
  const PAGE = 12;
  let search = $state('');
  let shown = $state(PAGE);
  const found = $derived(
    view.slices
      .map((slice, index) => ({ index, slice, rows: view.countedAmong(slice.rows) }))
      .filter(({ slice, rows }) => rows.length && slice.label.toLowerCase().includes(search.trim().toLowerCase())),
  );
</script>

<div class="card flush">
  <table>
    <thead>
      <tr>
        <th dir="auto">{view.column}</th><th>{view.byConversation ? 'Conversations flagged' : 'Flagged'}</th><th
          title={metric.id}
        >
          {metric.about.title}
        </th><th class="wide">95% range</th>
      </tr>
    </thead>
    <tbody>
      {#each found.filter(({ slice }, place) => place < shown || slice === view.slice) as { index, slice, rows } (index)}
        {const { mean, interval, flagged, scored, onTarget } = $derived(
          summarise(
            rows.map((row) => at(results.rows, row)),
            metric,
            threshold,
            target,
            rows.map((row) => at(results.previews, row)),
          ),
        )}
        {const tally = $derived(
          view.verdicts &&
            tallyOf(
              rows.map((row) => at(results.rows, row)),
              results.run.setup,
            ),
        )}
        <tr>
          <td>
            <button
              class="button chip"
              dir="auto"
              aria-pressed={view.slice === slice}
              onclick={() => view.set({ slice: view.slice === slice ? undefined : index })}
            >
              <span class="clipped">{slice.label}</span>
            </button>
          </td>
          <td class="figure">{count(tally?.flagged ?? flagged)} of {count(tally?.checked ?? scored)}</td>
          <td class="figure">
            {figure(mean)}
            {#if interval}<span class="muted small">{span(interval)}</span>{/if}
          </td>
          <td class="wide">
            {#if mean !== undefined}<RangeBar
                value={mean}
                {interval}
                domain={[metric.scale.min, metric.scale.max]}
                rule={target}
                tone={onTarget === false ? 'bad' : 'info'}
              />{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if view.slices.length > PAGE || search}
    <div class="line more">
      <input type="search" aria-label="Find a value" placeholder="Find a value" bind:value={search} />
      {#if found.length > shown}
        <button class="button" onclick={() => (shown *= 4)}>Show more of {count(found.length)}</button>
      {/if}
    </div>
  {/if}
</div>

<style>
  td {
    padding-block: 0.35rem;
  }
  button {
    max-width: min(20rem, 30vw);
  }
  .more {
    padding: 0.6rem 0.75rem;
  }
  .wide {
    width: 40%;
    padding-inline-end: 1.5rem;
  }
  @media (max-width: 40rem) {
    .wide {
      display: none;
    }
  }
</style>
