<script lang="ts">
  import { untrack } from 'svelte';
  import { parseRubric, PLACEHOLDERS, type Rubric } from '../../core/rubric';
  import { DEFAULT_TEMPLATE } from '../../metrics/rubrics/prompt';
  import { saveRubric } from '../../storage/preferences';
  import { draftOf } from '../app/drafts.svelte';
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Trial from './Trial.svelte';

  const { from, isStored }: { from: Rubric; isStored: boolean } = $props();
  /** `original` is fixed as the writing begins, since another tab may change the rubric or its place in the list. */
  const unsaved = untrack(() =>
    draftOf(`rubric ${isStored} ${from.name}`, {
      rubric: { template: DEFAULT_TEMPLATE, ...from },
      original: isStored ? from : undefined,
    }),
  );
  const { rubric: draft, original } = $derived(unsaved.value);
  const task = new Task();

  function read(): Rubric {
    const { template, ...rest } = $state.snapshot(draft);
    return parseRubric(template === DEFAULT_TEMPLATE ? rest : { ...rest, template });
  }

  async function save(replaced?: Rubric): Promise<void> {
    await saveRubric(read(), $state.snapshot(replaced));
    unsaved.discard();
    await library.refresh();
    route.go('#/rubrics');
  }
</script>

<div class="stack page">
  <h1>{original ? 'Edit the rubric' : 'A new rubric'}</h1>
  <div class="card stack">
    <label class="field">
      <span>Name</span><input dir="auto" placeholder="Plain language" bind:value={draft.name} />
    </label>
    <label class="field">
      <span>What is being graded?</span><textarea
        dir="auto"
        rows="2"
        placeholder="Could a patient with no medical training follow the answer?"
        bind:value={draft.criterion}></textarea>
    </label>
    {#each draft.levels.keys() as index (index)}
      <label class="field">
        <span>Grade {index + 1}{[', the worst', '', '', '', ', the best'][index]}</span><input
          dir="auto"
          bind:value={draft.levels[index]}
        />
      </label>
    {/each}
    <label class="option">
      <input type="checkbox" bind:checked={draft.usesContexts} /> The judge sees the retrieved passages
    </label>
    <label class="option">
      <input type="checkbox" bind:checked={draft.usesReference} /> The judge sees the reference answer
    </label>
    <details>
      <summary>The prompt’s template</summary>
      <label class="field">
        <span>Template, with {PLACEHOLDERS.map((name) => `{${name}}`).join(', ')}</span><textarea
          rows="6"
          bind:value={draft.template}></textarea>
      </label>
    </details>
    <TaskStatus {task} />
    <div class="line">
      <button class="button primary" onclick={() => task.run(() => save(original))}>Save</button>
      {#if original}<button class="button" onclick={() => task.run(() => save())}>Save as a new rubric</button>{/if}
      <a class="button quiet" href="#/rubrics" onclick={() => unsaved.discard()}>Discard</a>
    </div>
  </div>
  <Trial {read} />
</div>
