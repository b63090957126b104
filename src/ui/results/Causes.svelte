<script lang="ts">
  import type { CauseGroup, CauseName } from '../../analysis/causes';
  import { plural } from '../../analysis/wording';
  import { sum } from '../../core/lists';
  import Bar from '../charts/Bar.svelte';

  const { causes, onchoose }: { causes: CauseGroup[]; onchoose?: (cause: CauseName) => void } = $props();
  const total = $derived(sum(causes.map(({ rows }) => rows.length)));
</script>

<ol class="bare stack">
  {#each causes as { name, title, advice, rows } (name)}
    <li class="stack tight">
      <div class="line apart">
        <h3>{title}</h3>
        {#if onchoose}
          <button class="button chip" onclick={() => onchoose(name)}>Show {plural(rows.length, 'row')}</button>
        {:else}
          <strong class="figure">{plural(rows.length, 'row')}</strong>
        {/if}
      </div>
      <Bar share={rows.length / total} tone={name === 'unknown' ? 'plain' : 'info'} />
      <p class="muted">{advice}</p>
    </li>
  {/each}
</ol>

<style>
  ol {
    gap: 1em;
  }
</style>
