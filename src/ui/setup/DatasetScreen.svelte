<script lang="ts">
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import Missing from '../widgets/Missing.svelte';
  import Setup from './Setup.svelte';

  const dataset = $derived(library.dataset(route.parts[1]));
</script>

{#if dataset}
  {#key dataset.id}<Setup {dataset} />{/key}
{:else}
  <Missing what="data set" />
{/if}
