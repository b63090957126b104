<script lang="ts">
  import type { Advice, Stage } from '../../analysis/advice';
  import { plural } from '../../analysis/wording';

  const {
    advice,
    chosen,
    onchoose,
  }: { advice: Advice[]; chosen?: Stage; onchoose?: (stage: Stage | undefined) => void } = $props();
</script>

<ol class="bare stack">
  {#each advice as { stage, title, advice: text, targets, rows } (stage)}
    <li class="stack tight">
      <div class="line apart">
        <h3>{title}</h3>
        {#if onchoose}
          <button
            class="button chip"
            aria-pressed={chosen === stage}
            onclick={() => onchoose(chosen === stage ? undefined : stage)}
          >
            Show {plural(rows.length, 'row')}
          </button>
        {:else}
          <span class="muted">{plural(rows.length, 'row')}</span>
        {/if}
      </div>
      <p class="muted">{text} <span class="small">(From: {targets.join(', ')}.)</span></p>
    </li>
  {:else}
    <li class="muted">
      No missed target points at the search or at the assistant. Flagged rows are still worth reading.
    </li>
  {/each}
</ol>

<style>
  li + li {
    padding-top: 0.75em;
    border-top: 1px solid var(--line);
  }
</style>
