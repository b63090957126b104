<script lang="ts">
  import type { Gpu } from '../../models/device';
  import Notice from '../widgets/Notice.svelte';

  const { gpu }: { gpu: Gpu | undefined } = $props();
</script>

{#if gpu && !gpu.usable}
  <Notice tone="warn">
    {gpu.reason} Quick mode still works, with every metric but the rubrics and A against B. A judge can also run on a server
    of your own: start Chambers with <code>--judge-url</code>.
  </Notice>
{:else if gpu?.software}
  <Notice tone="warn">
    This browser’s WebGPU is the processor standing in for a graphics device ({gpu.name}). A judge will work, but very
    slowly.
  </Notice>
{/if}
