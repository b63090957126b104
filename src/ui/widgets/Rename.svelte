<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { messageOf } from '../../core/errors';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';

  const { name, onrename }: { name: string; onrename: (name: string) => Promise<void> } = $props();
  let typed = $state<string>();
  let error = $state('');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onrename(typed?.trim() || name).then(
      () => (typed = undefined),
      (cause: unknown) => (error = messageOf(cause)),
    );
  }
</script>

<button class="button quiet" aria-label="Rename {name}" title="Rename" onclick={() => (typed = name)}>
  <Pencil />
</button>
{#if typed !== undefined}
  <Dialog title="Rename" onclose={() => (typed = undefined)}>
    <form class="stack" onsubmit={submit}>
      <label class="field"><span>Name</span><input dir="auto" required maxlength="200" bind:value={typed} /></label>
      {#if error}<Notice tone="bad">{error}</Notice>{/if}
      <p><button class="button primary">Save</button></p>
    </form>
  </Dialog>
{/if}
