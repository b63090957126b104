<script lang="ts">
  import type { Progress } from '../../workers/bridge';
  import { onFirstClick } from './clicks';
  import Meter from './Meter.svelte';
  import Notice from './Notice.svelte';

  const { task }: { task: { progress?: Progress; error: string; cancel(): void } } = $props();
</script>

{#if task.progress}
  <div class="stack tight">
    <div class="line apart">
      <span class="muted written">{task.progress.stage}</span>
      <button type="button" class="button quiet" onclick={onFirstClick(() => task.cancel())}>Cancel</button>
    </div>
    <Meter share={task.progress.share} label="Progress" />
  </div>
{:else if task.error}
  <Notice tone="bad">{task.error}</Notice>
{/if}
