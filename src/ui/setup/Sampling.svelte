<script lang="ts">
  import { untrack } from 'svelte';
  import { count, plural } from '../../analysis/wording';
  import type { Dataset } from '../../core/run';
  import type { Preview } from '../../core/sample';
  import { sampleOf } from '../../evaluation/sampling';
  import { wilson } from '../../stats/intervals';
  import { getPreviews } from '../../storage/datasets';

  /** `rows` are those of the sample; `null` while they are being drawn. */
  let { dataset, rows = $bindable() }: { dataset: Dataset; rows?: number[] | null } = $props();
  let isOn = $state(false);
  let size = $state(untrack(() => (dataset.rowCount > 2000 ? 400 : 20)));
  let previews = $state.raw<Preview[]>();
  const drawn = $derived(isOn && previews && size >= 1 ? sampleOf(previews, size) : undefined);

  $effect(() => {
    if (isOn && !previews) void getPreviews(dataset.id).then((all) => (previews = all));
    rows = isOn ? (drawn?.flat() ?? null) : undefined;
  });
</script>

<div class="stack tight">
  <label class="option"><input type="checkbox" bind:checked={isOn} /> Score some random rows first</label>
  {#if isOn}
    <label class="line small"><input type="number" min="1" max={dataset.rowCount} bind:value={size} /> rows</label>
  {/if}
  {#if drawn && rows}
    <!-- The range is widest at a half, and where the turns of a conversation all agree. -->
    {const margin = $derived(Math.ceil(100 * (wilson(drawn.length / 2, drawn.length)[1] - 0.5)))}
    <p class="muted small">
      {#if drawn.length < rows.length}{plural(drawn.length, 'whole conversation')}, with {count(rows.length)} rows.{/if}
      Expect the flagged share to within ±{plural(margin, 'point')} or closer, at 95%.
    </p>
  {/if}
</div>
