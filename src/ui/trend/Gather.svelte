<script lang="ts">
  import { untrack } from 'svelte';
  import { day } from '../../analysis/wording';
  import { unique } from '../../core/lists';
  import { gatherRuns } from '../../storage/runs';
  import { library } from '../app/library.svelte';
  import { address, route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const { assistant, runIds, onclose }: { assistant?: string; runIds: string[]; onclose: () => void } = $props();
  const id = $props.id();
  const task = new Task();
  let name = $state(untrack(() => assistant ?? ''));
  let chosen = $state(untrack(() => [...runIds]));
  const offered = $derived(library.runs.filter(({ handout }) => !handout));

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const leaving = offered.filter((run) => assistant && run.assistant === assistant && !chosen.includes(run.id));
    void task.run(async () => {
      await gatherRuns(
        name.trim(),
        chosen,
        leaving.map((run) => run.id),
      );
      await library.refresh();
      route.replace(address('trend', { runs: chosen[0] }));
      onclose();
    });
  }
</script>

<Dialog title="Gather runs under an assistant’s name" {onclose}>
  <form class="stack" onsubmit={save}>
    <label class="field">
      <span>The assistant’s name</span>
      <input dir="auto" required pattern=".*\S.*" maxlength="200" list={id} bind:value={name} />
    </label>
    <datalist {id}>
      {#each unique(offered.flatMap((run) => run.assistant ?? [])) as value (value)}<option {value}></option>{/each}
    </datalist>
    <fieldset class="stack tight">
      <legend>Its runs</legend>
      {#each offered as run (run.id)}
        <label class="option">
          <input type="checkbox" value={run.id} bind:group={chosen} />
          <span><bdi>{run.name}</bdi> <bdi class="muted small">{run.assistant ?? day(run.createdAt)}</bdi></span>
        </label>
      {/each}
    </fieldset>
    <TaskStatus {task} />
    <p class="line">
      <button class="button primary" disabled={!chosen.length}>Save</button>
      <button type="button" class="button quiet" onclick={() => (chosen = offered.map((run) => run.id))}>
        Tick all
      </button>
    </p>
  </form>
</Dialog>

<style>
  fieldset {
    max-height: 40vh;
    overflow: auto;
  }
</style>
