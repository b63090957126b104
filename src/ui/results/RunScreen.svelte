<script lang="ts">
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import Missing from '../widgets/Missing.svelte';
  import OpenRun from './OpenRun.svelte';

  const run = $derived(library.run(route.parts[1]));
  const dataset = $derived(library.dataset(run?.datasetId));
</script>

{#if run && dataset}
  {#key run.id}<OpenRun {run} {dataset} />{/key}
{:else}
  <Missing what="run" />
{/if}
