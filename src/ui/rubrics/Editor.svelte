<script lang="ts">
  import { untrack } from 'svelte';
  import { InputError } from '../../core/errors';
  import { parseRubric, PLACEHOLDERS, rubricId, type Rubric } from '../../core/rubric';
  import { DEFAULT_TEMPLATE } from '../../metrics/rubrics/prompt';
  import { saveRubric } from '../../storage/preferences';
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Trial from './Trial.svelte';

  /** `replacing` is the id of the stored rubric that is being edited. */
  const { from, replacing }: { from: Rubric; replacing?: string } = $props();
  const task = new Task();
  const draft = $state(untrack(() => ({ template: DEFAULT_TEMPLATE, ...structuredClone(from) })));

  function read(): Rubric {
    const { template, ...rest } = $state.snapshot(draft);
    return parseRubric(template === DEFAULT_TEMPLATE ? rest : { ...rest, template });
  }

  async function save(): Promise<void> {
    const rubric = read();
    if (rubricId(rubric) !== replacing && library.rubrics.some((other) => rubricId(other) === rubricId(rubric)))
      throw new InputError(`There is a rubric named “${rubric.name}” already.`);
    await saveRubric(rubric, replacing);
    await library.refresh();
    route.go('#/rubrics');
  }
</script>

<div class="stack page">
  <h1>{replacing ? 'Edit the rubric' : 'A new rubric'}</h1>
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
      <button class="button primary" onclick={() => task.run(save)}>Save</button><a
        class="button quiet"
        href="#/rubrics"
      >
        Discard
      </a>
    </div>
  </div>
  <Trial {read} />
</div>
