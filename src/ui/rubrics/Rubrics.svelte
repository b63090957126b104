<script lang="ts">
  import { untrack } from 'svelte';
  import { rubricId, type Rubric } from '../../core/rubric';
  import { readRubric } from '../../import/saved/rubric';
  import { BUILT_IN_RUBRICS } from '../../metrics/rubrics/built-in';
  import { deleteRubric, saveRubric } from '../../storage/preferences';
  import { saveFile } from '../app/files';
  import { library } from '../app/library.svelte';
  import { address, route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import FileButton from '../widgets/FileButton.svelte';
  import Missing from '../widgets/Missing.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Editor from './Editor.svelte';

  const BLANK: Rubric = {
    format: 1,
    name: '',
    criterion: '',
    levels: ['', '', '', '', ''],
    usesReference: false,
    usesContexts: false,
  };
  const task = new Task();
  const all = $derived(
    new Map<string, Rubric>([
      ...library.rubrics.map((own) => [rubricId(own), own] as const),
      ...Object.entries(BUILT_IN_RUBRICS),
    ]),
  );
  const isOwn = (id: string | undefined): boolean => id !== undefined && !Object.hasOwn(BUILT_IN_RUBRICS, id);
  const openedId = $derived(route.query.from);
  /** As it was when its address was opened, so that a deletion in another tab does not close the editor. */
  const opened = $derived(openedId === undefined ? undefined : untrack(() => all).get(openedId));
  const add = async (file: File): Promise<void> => saveRubric(await readRubric(file));
</script>

{#if openedId !== undefined && !opened}
  <Missing what="rubric" />
{:else if route.parts[1] === 'edit'}
  {#key `${openedId} ${route.query.copy}`}<Editor
      from={opened && route.query.copy ? { ...opened, id: undefined, name: `${opened.name}, copy` } : (opened ?? BLANK)}
      isStored={isOwn(openedId) && !route.query.copy}
    />{/key}
{:else}
  <div class="stack page">
    <div class="stack">
      <div class="line apart">
        <h1>Rubrics</h1>
        <div class="line">
          <FileButton onfiles={([file]) => task.run(() => add(file))}>Import</FileButton><a
            class="button primary"
            href="#/rubrics/edit"
          >
            Write a rubric
          </a>
        </div>
      </div>
      <p class="lead">
        Say in your own words what earns each grade from 1 to 5, and a judge grades every answer by it.
      </p>
      <TaskStatus {task} />
    </div>
    <div class="grid">
      {#each all as [from, rubric] (from)}
        {const own = $derived(isOwn(from))}
        <article class="card stack" aria-label={rubric.name}>
          <div class="line apart">
            <h2 dir="auto">{rubric.name}</h2>
            {#if !own}<span class="pill plain">built in</span>{/if}
          </div>
          <p dir="auto">{rubric.criterion}</p>
          <ol class="muted small">
            {#each rubric.levels as level, index (index)}<li dir="auto">{level}</li>{/each}
          </ol>
          <div class="line">
            <a class="button" href={address('rubrics/edit', { from })}>{own ? 'Edit' : 'Start from this'}</a>
            {#if own}<a class="button quiet" href={address('rubrics/edit', { from, copy: 1 })}>Duplicate</a>{/if}
            <button
              class="button quiet"
              onclick={() => saveFile(new Blob([JSON.stringify(rubric, null, 2)]), `${rubric.name}.json`)}
            >
              Export
            </button>
            {#if own}<Confirm title="Delete {rubric.name}" onconfirm={() => deleteRubric(rubricId(rubric))}>
                Runs that used it keep their own copy.
              </Confirm>{/if}
          </div>
        </article>
      {/each}
    </div>
  </div>
{/if}

<style>
  ol {
    flex: 1;
    padding-inline-start: 1.3rem;
  }
</style>
