<script lang="ts">
  import type { Progress } from '../../workers/bridge';
  import { jobs } from '../app/jobs.svelte';
  import { onFirstClick } from './clicks';
  import Meter from './Meter.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    /** A task, or a job, which has a key. */
    task: { key?: string; progress?: Progress; error: string; cancel(): void };
    isInStrip?: boolean;
  }
  const { task, isInStrip = false }: Props = $props();
  const awaited = $derived(task.progress?.job);
  $effect(() => jobs.watch(awaited));
  $effect(() => jobs.watch(isInStrip ? undefined : task.key));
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
