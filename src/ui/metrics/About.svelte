<script lang="ts">
  import { describeMetric } from '../../analysis/describe-metric';
  import type { Metric } from '../../core/metric';

  const { metric }: { metric: Metric } = $props();
</script>

<dl>
  {#each describeMetric(metric) as [name, text] (name)}<dt class="muted">{name}</dt>
    <dd>{text}</dd>{/each}
</dl>

<style>
  dl {
    display: grid;
    gap: 0.4rem 1.25rem;
    max-width: 56rem;
  }
  @media (min-width: 40rem) {
    dl {
      grid-template-columns: 8.5rem 1fr;
    }
  }
</style>
