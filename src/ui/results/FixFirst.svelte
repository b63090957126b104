<script lang="ts">
  import { CAUSE_WORDS } from '../../analysis/causes';
  import { wentWrong } from '../../analysis/fix-first';
  import { count, plural, shortened } from '../../analysis/wording';
  import type { Setup } from '../../core/run';
  import { chooseMetrics } from '../../evaluation/plan';
  import { evaluation } from '../app/evaluation.svelte';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import GoButton from '../models/GoButton.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import type { Results } from './results.svelte';
  import type { View } from './view.svelte';

  const [FIRST, EXAMPLES] = [3, 3];
  const { results, view, onchoose }: { results: Results; view: View; onchoose: (topic: number) => void } = $props();
  const { run, fixes } = $derived(results);
  const task = new Task();
  let shown = $state(FIRST);
  const setup: Setup = $derived({
    metrics: chooseMetrics(['semantic_similarity'], () => 'quick'),
    rubrics: [],
    method: {},
    embedder: run.setup.embedder,
  });
  const mayGroup = $derived(
    !run.topics &&
      run.state === 'finished' &&
      (results.dataset.filled.question ?? 0) > 1 &&
      results.verdicts.filter(wentWrong).length > 1,
  );

  const group = (): Promise<void> =>
    task.run(async (doing) => {
      await models.ensure(setup, doing);
      await evaluation.ask('groupByTopic', { runId: run.id }, doing);
    });
</script>

{#if fixes.length}
  <section class="stack" aria-label="What to fix first">
    <h2>What to fix first</h2>
    <div class="grid">
      {#each fixes.slice(0, shown) as { topic, question, bad, total, cause } (topic)}
        <article class="card stack">
          <h3><span class="muted">Questions like</span> <bdi>{shortened(question, 120)}</bdi></h3>
          <p class="small">
            <strong>{count(bad.length)} of {plural(total, 'row')} went wrong.</strong>
            Main cause: {CAUSE_WORDS[cause].title.toLowerCase()}.
          </p>
          <div class="stack tight small">
            {#each bad.slice(0, EXAMPLES) as row (row)}
              <a class="clipped" dir="auto" href={view.at(`row/${row + 1}`)}>{results.previews[row]?.question}</a>
            {/each}
          </div>
          {#if bad.length > EXAMPLES}<p>
              <button class="button chip" onclick={() => onchoose(topic)}>Show all {count(bad.length)}</button>
            </p>{/if}
        </article>
      {/each}
    </div>
    {#if fixes.length > shown}<p>
        <button class="button" onclick={() => (shown *= 4)}>Show more of the {plural(fixes.length, 'topic')}</button>
      </p>{/if}
  </section>
{:else if mayGroup}
  <div class="line">
    <GoButton {setup} verb="Group the flagged rows by topic" look="" disabled={task.busy} onclick={group} />
  </div>
  <TaskStatus {task} />
{/if}
