<script lang="ts">
  import type { ReadOptions } from '../../import/files/read-table';
  import type { Draft } from '../../workers/data/file-import';

  const DELIMITERS = { ',': 'Commas', ';': 'Semicolons', '\t': 'Tabs', '|': 'Bars', none: 'Nothing' };
  const { draft, plain, onread }: { draft: Draft; plain?: boolean; onread: (change: ReadOptions) => void } = $props();
  const { sheets, lists, delimiter, headerRow, format } = $derived(draft);
</script>

{#snippet choice(
  label: string,
  options: [value: string, label: string][],
  value: string,
  onchange: (value: string) => void,
)}
  {#if options.length > 1}
    <label class="line">
      {label}
      <select {value} onchange={({ currentTarget }) => onchange(currentTarget.value)}>
        {#each options as [option, name] (option)}<option value={option}>{name}</option>{/each}
      </select>
    </label>
  {/if}
{/snippet}

<div class="line layout">
  {#if sheets}
    {@render choice(
      'Sheet',
      sheets.names.map((name) => [name, name]),
      sheets.chosen,
      (sheet) => onread({ sheet, headerRow: undefined }),
    )}
  {/if}
  {#if lists}
    {@render choice(
      'List',
      lists.names.map((name) => [name, name]),
      lists.chosen,
      (list) => onread({ list }),
    )}
  {/if}
  {#if delimiter}
    {@render choice('Cells are parted by', Object.entries(DELIMITERS), delimiter, (chosen) =>
      onread({ delimiter: chosen }),
    )}
  {/if}
  {#if headerRow}
    <label class="line">
      The header is in {sheets ? 'row' : 'line'}
      <input
        type="number"
        min="1"
        value={headerRow}
        onchange={({ currentTarget }) => onread({ headerRow: currentTarget.valueAsNumber || undefined })}
      />
    </label>
  {/if}
  {#if headerRow !== undefined}
    <label class="option">
      <input
        type="checkbox"
        checked={headerRow === 0}
        onchange={({ currentTarget }) => onread({ headerRow: currentTarget.checked ? 0 : draft.firstLine })}
      />
      <span>It has no header</span>
    </label>
  {/if}
  {#if format ?? plain}
    <label class="option">
      <input
        type="checkbox"
        checked={plain}
        onchange={({ currentTarget }) => onread({ plain: currentTarget.checked })}
      />
      <span>Take the records as they stand, as a plain table</span>
    </label>
  {/if}
</div>

<style>
  .layout {
    gap: 0.5rem 1.5rem;
  }
  .layout:not(:has(label)) {
    display: none;
  }
  [type='number'] {
    width: 5rem;
  }
</style>
