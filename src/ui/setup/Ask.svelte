<script lang="ts">
  import type { Dataset } from '../../core/run';
  import { jobs } from '../app/jobs.svelte';
  import { library } from '../app/library.svelte';
  import { models } from '../app/models.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { askAbout, asking, unansweredIn } from './asking';
  import Tries from './Tries.svelte';
  import Unanswered from './Unanswered.svelte';

  const { dataset }: { dataset: Dataset } = $props();
  const assistant = $derived(models.server?.assistant);
  const { asked, filled } = $derived(dataset);
  const source = $derived(library.dataset(asked?.from) ?? dataset);
  let tries = $derived(asked?.tries ?? 1);
  $effect(() => jobs.watch(asking.key));
</script>

{#if unansweredIn(dataset)}<Unanswered {dataset} />{/if}
{#if filled.question && assistant}
  <Notice>
    {filled.answer ? 'These questions can be put to your assistant again.' : 'There are questions, and no answers yet.'}
    Asking sends them to <strong>{assistant.url}</strong>, and keeps the answers as a new data set.
    {#snippet action()}
      <Tries bind:tries />
      <button
        class={['button', { primary: !filled.answer }]}
        disabled={asking.busy}
        onclick={() => askAbout(source, { tries })}
      >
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
