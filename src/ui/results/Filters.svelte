<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { outcomeOf, OUTCOMES } from '../../analysis/explore';
  import { faultWords } from '../../analysis/overview';
  import { BINS } from '../../analysis/summary';
  import { capital, count, figure } from '../../analysis/wording';
  import { at } from '../../core/lists';
  import { route } from '../app/route.svelte';
  import type { Results } from './results.svelte';
  import type { View } from './view.svelte';

  const { results, view }: { results: Results; view: View } = $props();
  const { id, scale } = $derived(view.summary.metric);
  const outcomes = $derived(
    view.candidates.map((row) => view.verdicts?.[row]?.verdict ?? outcomeOf(at(results.rows, row), id)),
  );
  const edge = (bin: number): string => figure(scale.min + ((scale.max - scale.min) * bin) / BINS);
  const active = $derived({
    bin: view.bin === undefined ? undefined : `${edge(view.bin)} to ${edge(view.bin + 1)}`,
    cause: view.cause?.title,
    check: view.check && faultWords(view.check.metric),
    topic: view.fix?.question,
    slice: view.slice?.label,
  });
</script>

<div class="line apart">
  <div class="line" role="group" aria-label="Filters">
    <button class="button chip" aria-pressed={!view.outcome} onclick={() => view.set({ outcome: undefined })}>
      All {count(outcomes.length)}
    </button>
    {#each OUTCOMES as outcome (outcome)}
      {const size = $derived(outcomes.filter((one) => one === outcome).length)}
      {#if size || view.outcome === outcome}
        <button class="button chip" aria-pressed={view.outcome === outcome} onclick={() => view.set({ outcome })}>
          {capital(outcome)}
          {count(size)}
        </button>
      {/if}
    {/each}
    {#each Object.entries(active) as [name, label] (name)}
      {#if label}
        <button
          class="button chip primary"
          aria-label="Remove the filter {label}"
          onclick={() => view.set({ [name]: undefined })}
        >
          <bdi class="clipped">{label}</bdi>
          <X />
        </button>
      {/if}
    {/each}
  </div>
  <div class="line">
    {#if view.columns.length}
      <select
        aria-label="Slice by a column"
        value={route.number('by') ?? -1}
        onchange={({ currentTarget: { value } }) =>
          view.set({ by: value === '-1' ? undefined : value, slice: undefined })}
      >
        <option value={-1}>Slice by…</option>
        {#each view.columns as column, index (column)}<option value={index}>{column}</option>{/each}
      </select>
    {/if}
    <input
      type="search"
      dir="auto"
      aria-label="Search the rows"
      placeholder="Search the rows"
      autocomplete="off"
      value={route.search}
      oninput={({ currentTarget }) => route.setSearch(currentTarget.value)}
    />
  </div>
</div>

<style>
  select,
  bdi {
    max-width: 9.5rem;
  }
  input {
    width: 12rem;
  }
</style>
