<script lang="ts">
  import { untrack } from 'svelte';
  import { route } from '../app/route.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { bundles } from './bundles.svelte';

  const dismiss = (): void => void (bundles.outcome = undefined);

  $effect(() => {
    if (route.path !== untrack(() => bundles.outcome?.path)) dismiss();
  });
</script>

<TaskStatus task={bundles.task} />
{#if bundles.outcome && !bundles.task.busy}
  {const { files } = $derived(bundles.outcome)}
  <Notice tone={files.every(({ isOpened }) => isOpened) ? 'good' : 'bad'}>
    {#each files as { text }, index (index)}<p>{text}</p>{/each}
    {#snippet action()}<button class="button" onclick={dismiss}>Dismiss</button>{/snippet}
  </Notice>
{/if}
