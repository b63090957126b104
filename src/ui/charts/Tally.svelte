<script lang="ts">
  import { percent } from '../../analysis/wording';
  import { range } from '../../core/lists';

  /** A square for each answer or, beyond a hundred, for each hundredth of them. */
  const { flagged, total }: { flagged: number; total: number } = $props();
  const squares = $derived(Math.min(total, 100));
  const marked = $derived(flagged && Math.max(1, Math.round((flagged / total) * squares)));
</script>

<figure class="stack tight">
  <div
    role="img"
    aria-label="{percent(flagged / total)} flagged"
    style:--columns={squares > 60 ? 20 : squares > 24 ? 12 : 8}
  >
    {#each range(squares) as square (square)}<span class={{ flagged: square < marked }}></span>{/each}
  </div>
  <figcaption class="muted small">{percent(flagged / total)} flagged{total > 100 ? '; a square is 1%' : ''}</figcaption>
</figure>

<style>
  figure {
    flex: none;
    width: 16em;
  }
  div {
    display: grid;
    grid-template-columns: repeat(var(--columns), 1fr);
    gap: 0.2em;
  }
  span {
    aspect-ratio: 1;
    border-radius: 22%;
    background: var(--bar);
    opacity: 0.45;
  }
  .flagged {
    border-radius: 50%;
    background: var(--bad);
    opacity: 1;
  }
</style>
