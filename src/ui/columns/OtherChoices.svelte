<script lang="ts">
  import type { Draft, Remembered } from '../../workers/data/file-import';

  const { draft, onchoose }: { draft: Draft; onchoose: (change: Remembered) => void } = $props();
  const SEPARATORS = [
    ['', 'Only where the cell is a list'],
    ['|', 'At “|”'],
    [';', 'At “;”'],
    ['\n', 'At line breaks'],
    ['\n\n', 'At blank lines'],
    ['\n---\n', 'At lines of dashes'],
    ['---', 'At “---”'],
  ];
  const SUBJECTS = {
    grounding: 'Whether the answer is grounded',
    answer: 'Whether the answer is right',
    retrieval: 'Whether retrieval was good',
  };
  const { kept = {}, labels = {}, separator = '', idSeparator = '' } = $derived(draft.choices);
  const isTyped = $derived(!SEPARATORS.some(([value]) => value === separator));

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
      {#if isTyped}<option value={separator}>At “{separator}”</option>{/if}
    </select>
  </label>
  <label class="field">
    <span>Or at this text</span>
    <input
      type="text"
      value={isTyped ? separator : ''}
      onchange={({ currentTarget }) => onchoose({ separator: currentTarget.value })}
    />
  </label>
  {#if draft.mapping.context_ids?.length || draft.mapping.reference_context_ids?.length}
    <label class="field">
      <span>Split a cell into ids at this text</span>
      <input
        type="text"
        value={idSeparator}
        onchange={({ currentTarget }) => onchoose({ idSeparator: currentTarget.value })}
      />
    </label>
  {/if}
  {#each draft.others.slice(0, 40) as column (column)}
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
{#if Object.values(kept).includes('label')}
  <div class="line">
    <label class="line">
      The labels say
      <select
        value={labels.about ?? ''}
        onchange={({ currentTarget }) =>
          onchoose({ labels: { ...labels, about: (currentTarget.value as keyof typeof SUBJECTS) || undefined } })}
      >
        <option value="">Whether the answer is good, all in all</option>
        {#each Object.entries(SUBJECTS) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    </label>
    <label class="option">
      <input
        type="checkbox"
        checked={labels.yesIsBad}
        onchange={({ currentTarget }) => onchoose({ labels: { ...labels, yesIsBad: currentTarget.checked } })}
      />
      <span>1, yes and true stand for a fault</span>
    </label>
  </div>
{/if}

<style>
  .grid {
    grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
  }
</style>
