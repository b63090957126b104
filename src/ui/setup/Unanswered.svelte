<script lang="ts">
  import { onMount } from 'svelte';
  import { count, plural } from '../../analysis/wording';
  import type { Dataset } from '../../core/run';
  import { dataWork } from '../app/data-work';
  import { evaluation } from '../app/evaluation.svelte';
  import { library } from '../app/library.svelte';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import { answerAgain, answeringAgain } from '../lab/lab-jobs';
  import Notice from '../widgets/Notice.svelte';
  import { askAbout, asking, unansweredIn } from './asking';

  const REASONS_SHOWN = 3;
  const { dataset }: { dataset: Dataset } = $props();
  const { id, recipe, asked, rowCount } = $derived(dataset);
  const source = $derived(library.dataset(asked?.from));
  const isBusy = $derived(asking.busy || answeringAgain.busy || (recipe !== undefined && evaluation.task.busy));
  const task = new Task();
  let reasons = $state.raw<{ reason: string; rows: number }[]>([]);
  onMount(() => {
    void task.run(async (doing) => (reasons = await dataWork('whyUnanswered', id, doing)));
    return () => task.cancel();
  });

  function askAgain(): void {
    if (recipe?.generator) void answerAgain({ datasetId: id, judge: recipe.generator.id });
    else if (source) askAbout(source, asked);
  }
</script>

<Notice tone="warn">
  {count(unansweredIn(dataset))} of {plural(rowCount, 'question')} got no answer, and count as failed.
  {#each reasons.slice(0, REASONS_SHOWN) as { reason, rows } (reason)}
    <p class="small">{plural(rows, 'row')}: <bdi>{reason}</bdi></p>
  {/each}
  {#if library.testSet(asked?.from)}<p class="small">
      Ask again from <a href="#/set/{asked?.from}">the test set</a>.
    </p>
  {:else if !recipe && !source}<p class="small">
      The data set of their questions is gone, so they cannot be asked again.
    </p>
  {:else if !recipe && !models.server?.assistant}<p class="small">
      To ask them again, start Chambers with <code>--assistant-url</code>.
    </p>{/if}
  {#snippet action()}
    {#if recipe || (source && models.server?.assistant)}
      <button class="button" disabled={isBusy} onclick={askAgain}>Ask these again</button>
    {/if}
  {/snippet}
</Notice>
