<script lang="ts">
  import { QUADRANTS, type Quadrant } from '../../analysis/explore';
  import { count, percent } from '../../analysis/wording';
  import { sum } from '../../core/lists';

  interface Props {
    counts: Record<Quadrant, number>;
    chosen?: Quadrant;
    onchoose?: (quadrant: Quadrant | undefined) => void;
  }

  const { counts, chosen, onchoose }: Props = $props();
  const TONES = { sound: 'good', generator: 'warn', retrieval: 'warn', both: 'bad' };
  const total = $derived(sum(Object.values(counts)));
</script>

{#snippet cell(name: Quadrant)}
  <button
    class="cell {counts[name] ? TONES[name] : 'plain'}"
    aria-pressed={chosen === name}
    disabled={!onchoose}
    onclick={() => onchoose?.(chosen === name ? undefined : name)}
  >
    <span>
      <span class="size">{count(counts[name])}</span> <span class="small share">{percent(counts[name] / total)}</span>
    </span>
    <strong>{QUADRANTS[name].title}</strong>
    <span class="small">{QUADRANTS[name].blames}</span>
  </button>
{/snippet}

<div class="stages">
  <span></span><span class="muted small">The passages back the answer</span><span class="muted small">
    The passages do not back it
  </span>
  <span class="muted small side">Right passages found</span>{@render cell('sound')}{@render cell('generator')}
  <span class="muted small side">Right passages missed</span>{@render cell('retrieval')}{@render cell('both')}
</div>

<style>
  .stages {
    flex: 1;
    grid-template-rows: auto 1fr 1fr;
    display: grid;
    grid-template-columns: min-content 1fr 1fr;
    gap: 0.4em;
  }
  .side {
    align-self: center;
    padding-inline-end: 0.4em;
    line-height: 1.25;
  }
  .cell {
    display: flex;
    flex-direction: column;
    padding: 0.6em 0.85em;
    border: 2px solid transparent;
    border-radius: 10px;
    background: var(--wash);
    color: var(--ink);
    line-height: 1.35;
    text-align: start;
  }
  .cell:disabled {
    cursor: default;
  }
  .cell:enabled:hover,
  .cell[aria-pressed='true'] {
    border-color: var(--tone);
  }
  .share {
    margin-inline-start: 0.4em;
  }
  .size {
    color: var(--tone);
    font: 1.7em/1.2 var(--serif);
  }
</style>
