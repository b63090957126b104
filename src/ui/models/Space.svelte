<script lang="ts">
  import { bytes } from '../../analysis/wording';
  import { library } from '../app/library.svelte';
  import { models } from '../app/models.svelte';

  let space = $state.raw<StorageEstimate>();
  let persistent = $state<boolean>();
  let refused = $state(false);

  $effect(() => {
    void [models.stored, library.datasets];
    void navigator.storage.estimate().then((estimate) => (space = estimate));
    void navigator.storage.persisted().then((answer) => (persistent = answer));
  });
</script>

{#if space}
  <p>
    Chambers uses {bytes(space.usage ?? 0)} in this browser, which allows it {bytes(
      (space.quota ?? 0) - (space.usage ?? 0),
    )} more.
    {#if persistent}
      The browser has agreed to keep it when space runs low.
    {:else}
      The browser may clear it when space runs low, so keep a backup.
      {#if refused}
        <strong role="status">
          It declined to promise more; installing the app or bookmarking it often changes that.
        </strong>
      {:else}
        <button class="link" onclick={async () => (refused = !(persistent = await navigator.storage.persist()))}>
          Ask it to keep your data
        </button>
      {/if}
    {/if}
  </p>
{/if}
