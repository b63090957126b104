<script lang="ts">
  import Dialog from '../widgets/Dialog.svelte';
  import AtRisk from './AtRisk.svelte';
  import { safety } from './safety.svelte';

  let isOpen = $state(false);
</script>

{#if safety.uncopied || safety.mayBeCleared}
  <button class="pill {safety.uncopied ? 'warn' : 'plain'}" onclick={() => (isOpen = true)}>
    {safety.uncopied ? 'Not backed up' : 'Storage may be cleared'}
  </button>
{/if}
{#if isOpen}
  <Dialog title="Keep your work safe" onclose={() => (isOpen = false)}>
    <AtRisk />
    <p class="muted">A backup is one file, which is not encrypted. To restore it, drop it on Chambers.</p>
  </Dialog>
{/if}

<style>
  button {
    min-height: 1.6rem;
    border: 0;
    font-size: 0.8rem;
  }
</style>
