<script lang="ts">
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { jobs } from './jobs.svelte';
  import { models } from './models.svelte';
</script>

{#each jobs.all.filter(({ watchers }) => !watchers) as job (job.key)}
  {#if job.busy}
    <section class="card stack tight" aria-label={job.title}>
      <strong>{job.title}</strong>
      <TaskStatus task={job} isInStrip />
    </section>
  {:else if job.error}
    <Notice tone="bad">
      {job.error}
      {#snippet action()}<button class="button" onclick={() => job.dismissError()}>Dismiss</button>{/snippet}
    </Notice>
  {/if}
{/each}
{#if models.inMemory.length}
  <Notice tone="warn">
    This browser will not store the models, as in a private window, so they run from memory. Nothing will be kept: they
    go when this tab is reloaded, and a private window also forgets your results. Export what you need.
  </Notice>
{/if}
