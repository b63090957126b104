<script lang="ts">
  import type { Metric } from '../../core/metric';
  import type { Cells } from '../../core/score';
  import ScoreMark from '../widgets/ScoreMark.svelte';

  const {
    metrics,
    cells,
    chosen,
    onchoose,
  }: { metrics: Metric[]; cells: Cells; chosen: string; onchoose: (id: string) => void } = $props();
</script>

<div class="line" role="group" aria-label="Metric">
  {#each metrics as { id, about } (id)}
    <button class="button chip" title={id} aria-pressed={id === chosen} onclick={() => onchoose(id)}>
      {about.title}
      <ScoreMark score={cells[id]?.score} />
    </button>
  {/each}
</div>
