<script lang="ts">
  import type { Metric } from '../../core/metric';
  import type { Mode } from '../../core/score';
  import About from './About.svelte';

  const { metric, mode }: { metric: Metric; mode?: Mode } = $props();
</script>

<details>
  <summary>
    <span class="muted">
      <code>{metric.id}</code>
      {metric.about.asks}
      {mode === 'quick' ? (metric.about.weakerInQuick ?? '') : ''}
    </span> Method
  </summary>
  <div class="card"><About {metric} /></div>
</details>

<style>
  span {
    font-weight: 400;
  }
</style>
