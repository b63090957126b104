<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    isWide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  /** It is open for as long as it is rendered. */
  const { title, isWide = false, onclose, children }: Props = $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => opener?.focus();
  }
</script>

<dialog class={['card stack', { wide: isWide }]} aria-labelledby={id} {onclose} {@attach open}>
  <h2 {id} dir="auto">{title}</h2>
  {@render children()}
  <button class="button quiet close" aria-label="Close" onclick={onclose}><X /></button>
</dialog>

<style>
  dialog {
    --gap: 1rem;
    width: min(38rem, 100vw - 2rem);
    padding: 1.5rem;
    color: inherit;
  }
  .wide {
    width: min(66rem, 100vw - 2rem);
  }
  dialog::backdrop {
    background: rgb(15 17 26 / 50%);
  }
  h2 {
    padding-inline-end: 2rem;
  }
  .close {
    position: absolute;
    top: 1.1rem;
    right: 1rem;
  }
</style>
