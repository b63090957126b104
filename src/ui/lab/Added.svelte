<script lang="ts">
  import type { Outcome } from '../../workers/data/lab-files';
  import Notice from '../widgets/Notice.svelte';

  const SHOWN = 20;
  const { outcome }: { outcome: Outcome } = $props();
  const { summary, faults } = $derived(outcome);
</script>

<Notice tone={faults.length ? 'warn' : 'good'}>
  {summary}
  {#each faults.slice(0, SHOWN) as fault, index (index)}<p>{fault}</p>{/each}
  {#if faults.length > SHOWN}<details>
      <summary>More</summary>
      <p class="written">{faults.slice(SHOWN).join('\n')}</p>
    </details>{/if}
</Notice>
