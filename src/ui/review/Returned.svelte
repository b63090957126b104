<script lang="ts">
  import { plural } from '../../analysis/wording';
  import { hasVerdict, type Handout } from '../../core/review';
  import { updateRun } from '../../storage/runs';
  import { library } from '../app/library.svelte';
  import { Task } from '../app/task.svelte';
  import type { Results } from '../results/results.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { reviewers } from './reviewers.svelte';

  const { results, handout }: { results: Results; handout: Handout } = $props();
  const task = new Task();
  const name = $derived(reviewers.nameOf(handout.reviewer));
  const home = $derived(library.run(handout.runId));
  const goOn = (): Promise<void> =>
    task.run(() => updateRun(results.run.id, { handout: { ...handout, isReturned: false } }));
</script>

<div class="stack narrow">
  <h1>Reviews by <bdi>{name}</bdi></h1>
  <p class="lead">
    The file holds verdicts on {results.reviews.filter(hasVerdict).length} of {plural(results.run.size, 'row')}.
  </p>
  {#if home}
    <Notice tone="good">They have been added to <a href="#/run/{home.id}/review"><bdi>{home.name}</bdi></a>.</Notice>
  {:else}
    <Notice tone="warn">
      The run that these rows were drawn from is not in this browser. Drop its bundle or a backup here, and the reviews
      go into it. Or open this file in the browser that handed it out.
    </Notice>
    <p>
      <button class="button" onclick={goOn}><span>I am <bdi>{name}</bdi>, and want to go on reviewing</span></button>
    </p>
  {/if}
  <TaskStatus {task} />
</div>
