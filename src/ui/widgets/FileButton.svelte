<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    onfiles: (files: [File, ...File[]]) => unknown;
    /** Called as the file chooser opens. */
    onopen?: () => void;
    takes?: 'file' | 'files' | 'folder';
    look?: string;
    children: Snippet;
  }

  const { onfiles, onopen, takes = 'file', look = '', children }: Props = $props();
  let input: HTMLInputElement;

  function chosen(): void {
    const [first, ...rest] = input.files ?? [];
    // Or the same file could not be chosen again after it has been mended.
    input.value = '';
    if (first) onfiles([first, ...rest]);
  }
</script>

<button type="button" class="button {look}" onclick={() => input.click()}>{@render children()}</button>
<input
  type="file"
  hidden
  multiple={takes === 'files'}
  webkitdirectory={takes === 'folder'}
  bind:this={input}
  onclick={() => onopen?.()}
  onchange={chosen}
/>
