<script lang="ts">
  import { count, day, plural } from '../../analysis/wording';
  import type { Dataset } from '../../core/run';
  import { BASE } from '../app/files';
  import { jobs } from '../app/jobs.svelte';
  import { library } from '../app/library.svelte';
  import { models } from '../app/models.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { askAssistant, asking } from './asking';

  const { dataset }: { dataset: Dataset } = $props();
  const assistant = $derived(models.server?.assistant);
  const { asked, filled, rowCount } = $derived(dataset);
  const source = $derived(library.dataset(asked?.from) ?? dataset);
  const failed = $derived(asked ? rowCount - (filled.answer ?? 0) : 0);
  $effect(() => jobs.watch(asking.key));

  function ask(attempt: string = crypto.randomUUID()): void {
    const number = library.datasets.filter((one) => one.asked?.from === source.id).length + 1;
    const name = `${source.name}, answers ${number} (${day(Date.now())})`;
    if (assistant)
      void askAssistant({ datasetId: source.id, attempt, name, base: BASE, concurrency: assistant.concurrency });
  }
</script>

{#if failed}
  <Notice tone="warn">
    {count(failed)} of {plural(rowCount, 'question')} got no answer. They count as failed, and each says why under “Other
    columns”.
    {#snippet action()}
      {#if assistant && source !== dataset}<button
          class="button"
          disabled={asking.busy}
          onclick={() => ask(asked?.attempt)}
        >
          Ask these again
        </button>{/if}
    {/snippet}
  </Notice>
{/if}
{#if filled.question && assistant}
  <Notice>
    {filled.answer ? 'These questions can be put to your assistant again.' : 'There are questions, and no answers yet.'}
    Asking sends them to <strong>{assistant.url}</strong>, and keeps the answers as a new data set.
    {#snippet action()}
      <button class={['button', { primary: !filled.answer }]} disabled={asking.busy} onclick={() => ask()}>
        Ask the assistant
      </button>
    {/snippet}
  </Notice>
{:else if filled.question && !filled.answer && !dataset.recipe}
  <Notice>
    There are no answers yet. To have your assistant give them, start Chambers with its address:
    <code>npm start -- --assistant-url http://127.0.0.1:8000/v1</code>
  </Notice>
{/if}
<TaskStatus task={asking} />
