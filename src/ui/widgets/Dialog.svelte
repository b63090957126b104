<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { tick, type Snippet } from 'svelte';
  import Notice from './Notice.svelte';

  interface Props {
    title: string;
    isWide?: boolean;
    /** Whether to ask before closing, once something has been written in it. */
    keepsWriting?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  /** It is open for as long as it is rendered. */
  const { title, isWide = false, keepsWriting = false, onclose, children }: Props = $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => opener?.focus();
  }

  /** The field that was last written in. */
  let written: HTMLTextAreaElement | undefined;
  let isAsking = $state(false);
  let keepButton = $state<HTMLButtonElement>();

  async function leave(): Promise<void> {
    if (!written) return onclose();
    isAsking = true;
    await tick();
    keepButton?.focus();
  }

  function stay(): void {
    isAsking = false;
    written?.focus();
  }

  /** The key is caught, since a browser lets a page refuse only the first request to close. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing || !written) return;
    event.preventDefault();
    if (isAsking) stay();
    else void leave();
  }

  function oninput({ target }: Event): void {
    if (keepsWriting && target instanceof HTMLTextAreaElement) written = target;
  }
</script>

<svelte:document {onkeydown} />

<dialog class={['card stack', { wide: isWide }]} aria-labelledby={id} {onclose} {oninput} {@attach open}>
  <h2 {id} dir="auto">{title}</h2>
  {#if isAsking}
    <Notice tone="warn">
      What you wrote is not saved.
      {#snippet action()}
        <button class="button" bind:this={keepButton} onclick={stay}>Keep writing</button>
        <button class="button" onclick={onclose}>Discard</button>
      {/snippet}
    </Notice>
  {/if}
  {@render children()}
  <button class="button quiet close" aria-label="Close" onclick={leave}><X /></button>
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
