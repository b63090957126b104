<script lang="ts">
  import { runFacts } from '../../analysis/run-facts';
  import type { Dataset, Run } from '../../core/run';

  const { run, dataset }: { run: Run; dataset: Dataset } = $props();
</script>

<details>
  <summary>How this run was made</summary>
  <dl class="small">
    {#each runFacts(run, dataset, true) as [name, value] (name)}<dt class="muted">{name}</dt>
      <dd class="written">{value}</dd>{/each}
  </dl>
</details>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0.25rem 1rem;
  }
</style>
