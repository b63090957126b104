<script lang="ts">
  import Passages from './Passages.svelte';
  import type { Typed } from './typed';

  let { typed = $bindable() }: { typed: Typed } = $props();
</script>

<div class="grid">
  <div class="stack">
    <label class="field">
      <span>Question</span><input dir="auto" autocomplete="off" bind:value={typed.question} />
    </label>
    <label class="field"><span>Answer</span><textarea dir="auto" rows="4" bind:value={typed.answer}></textarea></label>
    <label class="field">
      <span>Reference answer, if there is one</span><input dir="auto" autocomplete="off" bind:value={typed.reference} />
    </label>
  </div>
  <div class="stack"><Passages bind:passages={typed.passages} /></div>
</div>

<style>
  .grid {
    gap: 1rem 2rem;
  }
</style>
