<script lang="ts">
  import ListPlus from '@lucide/svelte/icons/list-plus';
  import { library } from '../app/library.svelte';
  import { shortcuts } from '../app/shortcuts';
  import type { Results } from '../results/results.svelte';
  import type { Row } from '../row/stored-row.svelte';
  import AddDialog from './AddDialog.svelte';
  import { twinIn } from './row-case';

  const { results, stored, isBlind = false }: { results: Results; stored: Row; isBlind?: boolean } = $props();
  /** The row as it was when the dialog opened. */
  let adding = $state.raw<Row>();
  const holder = $derived(library.testSets.find((set) => twinIn(set, stored.sample, results.dataset)));
</script>

<svelte:window onkeydown={shortcuts({ t: () => (adding = stored) })} />

<span class="small" role="status">
  {#if holder}In <a href="#/set/{holder.id}" dir="auto">{holder.name}</a>{/if}
</span>
<button class="button quiet" aria-keyshortcuts="T" onclick={() => (adding = stored)}>
  <ListPlus /> Add to a test set <kbd aria-hidden="true">T</kbd>
</button>
{#if adding}<AddDialog {results} stored={adding} {isBlind} onclose={() => (adding = undefined)} />{/if}
