<script lang="ts">
  import X from '@lucide/svelte/icons/x';

  let { passages = $bindable() }: { passages: string[] } = $props();
</script>

{#each passages.keys() as index (index)}
  <div class="one">
    <label class="field">
      <span>Source {index + 1}</span><textarea
        dir="auto"
        rows={passages.length > 1 ? 3 : 7}
        bind:value={passages[index]}></textarea>
    </label>
    {#if passages.length > 1}<button
        type="button"
        class="button quiet"
        aria-label="Remove source {index + 1}"
        onclick={() => passages.splice(index, 1)}
      >
        <X />
      </button>{/if}
  </div>
{/each}
<p><button type="button" class="link" onclick={() => passages.push('')}>Add a source</button></p>

<style>
  .one {
    display: flex;
    align-items: center;
  }
  label {
    flex: 1;
  }
</style>
