<script lang="ts">
  import { figure, plural } from '../../analysis/wording';
  import type { Scale } from '../../core/metric';

  interface Props {
    bins: number[];
    scale: Scale;
    threshold: number;
    chosen?: number;
    /** Without it the bars cannot be chosen. */
    onchoose?: (bin: number | undefined) => void;
  }

  const { bins, scale, threshold, chosen, onchoose }: Props = $props();
  const edge = (bin: number): number => scale.min + ((scale.max - scale.min) * bin) / bins.length;
  const isFlagged = (bin: number): boolean =>
    scale.better === 'higher'
      ? edge(bin + 0.5) < Math.min(threshold, edge(bins.length - 0.5))
      : scale.better === 'lower' && edge(bin + 0.5) > threshold;
  const most = $derived(Math.max(1, ...bins));
</script>

<div class="chart">
  <div class="bars">
    {#each bins as size, bin (bin)}
      {const label = $derived(`${figure(edge(bin))} to ${figure(edge(bin + 1))}: ${plural(size, 'row')}`)}
      {#snippet bar()}
        <span
          class={{ flagged: isFlagged(bin), dim: chosen !== undefined && chosen !== bin }}
          style:height={size ? `max(3px, ${(100 * size) / most}%)` : 0}
        ></span>
      {/snippet}
      {#if onchoose && size}
        <button
          title={label}
          aria-label={label}
          aria-pressed={chosen === bin}
          onclick={() => onchoose(chosen === bin ? undefined : bin)}
        >
          {@render bar()}
        </button>
      {:else}
        <div title={label}>{@render bar()}</div>
      {/if}
    {/each}
    {#if scale.better !== 'neither'}<i style:left="{(100 * (threshold - scale.min)) / (scale.max - scale.min)}%"
      ></i>{/if}
  </div>
  <div class="line apart muted ends" aria-hidden="true">
    <span>{scale.min}</span>
    {#if scale.better !== 'neither'}<span>
        flagged {scale.better === 'higher' ? 'below' : 'above'}
        {threshold}, the dashed line
      </span>{/if}
    <span>{scale.max}</span>
  </div>
</div>

<style>
  .bars {
    position: relative;
    display: flex;
    height: 3em;
    border-bottom: 1px solid var(--edge);
  }
  .bars > :not(i) {
    display: flex;
    flex: 1;
    align-items: flex-end;
    padding: 0 1px;
    border: 0;
    background: none;
  }
  button:hover {
    background: var(--well);
  }
  .bars span {
    flex: 1;
    border-radius: 3px 3px 0 0;
    background: var(--bar);
    transition: height 0.3s;
  }
  .bars .flagged {
    background: var(--bad-bar);
  }
  .dim {
    opacity: 0.3;
  }
  i {
    position: absolute;
    inset-block: 0 -4px;
    border-left: 1px dashed var(--edge);
    pointer-events: none;
  }
  .ends {
    margin-top: 4px;
    font-size: 0.72em;
  }
</style>
