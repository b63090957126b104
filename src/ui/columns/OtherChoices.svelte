<script lang="ts">
  import type { Draft, Remembered } from '../../workers/importing';

  const { draft, onchoose }: { draft: Draft; onchoose: (change: Remembered) => void } = $props();
  const SEPARATORS = [
    ['', 'Only where the cell is a list'],
    ['|', 'At “|”'],
    [';', 'At “;”'],
    ['\n', 'At line breaks'],
    ['\n\n', 'At blank lines'],
    ['---', 'At “---”'],
  ];
  const { kept = {}, separator = '' } = $derived(draft.choices);
  const others = $derived(Object.keys(Object.assign({}, ...draft.firstRows.map(({ extra }) => extra)) as object));

  function keep(column: string, as: string): void {
    const rest = Object.entries(kept).filter(
      ([name, role]) => name !== column && !(role === 'label' && as === 'label'),
    );
    onchoose({ kept: Object.fromEntries(as ? [...rest, [column, as]] : rest) as typeof kept });
  }
</script>

<div class="grid">
  <label class="field">
    <span>Split a cell into passages</span>
    <select value={separator} onchange={({ currentTarget }) => onchoose({ separator: currentTarget.value })}>
      {#each SEPARATORS as [value, label] (value)}<option {value}>{label}</option>{/each}
    </select>
  </label>
  {#each others.slice(0, 40) as column (column)}
    <label class="field">
      <span class="clipped">Column “{column}”</span>
      <select value={kept[column] ?? ''} onchange={({ currentTarget }) => keep(column, currentTarget.value)}>
        <option value="">Keep, to slice by</option>
        <option value="label">People’s labels (good or bad)</option>
        <option value="score">Another tool’s scores</option>
      </select>
    </label>
  {/each}
</div>

<style>
  .grid {
    grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
  }
</style>
