<script lang="ts">
  import { dayAndTime } from '../../analysis/wording';
  import { BUNDLE_EXTENSION } from '../../core/bundle';
  import type { Dataset } from '../../core/run';
  import { testSetFileName } from '../../export/test-set';
  import { deleteTestSet, renameTestSet } from '../../storage/test-sets';
  import { dataWork } from '../app/data-work';
  import { saveFile } from '../app/files';
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import FileButton from '../widgets/FileButton.svelte';
  import Missing from '../widgets/Missing.svelte';
  import Rename from '../widgets/Rename.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Cases from './Cases.svelte';
  import Imported from './Imported.svelte';
  import { importCases } from './importing.svelte';
  import RunTest from './RunTest.svelte';
  import { expectedAnswers } from './test-plan';
  import { comparisonOf, runsOf } from './testing';

  const RUNS_SHOWN = 5;
  const task = new Task();
  const set = $derived(library.testSet(route.parts[1]));
  let expected = $state.raw<Dataset>();
  $effect(() => {
    if (set?.cases.length) void expectedAnswers(set).then((dataset) => (expected = dataset));
    else expected = undefined;
  });
  /** The checks are chosen anew only when other ones have become possible. */
  const possible = $derived(`${expected?.name} ${Object.keys(expected?.filled ?? {})}`);

  const importFile = (file: File): Promise<void> => task.run((doing) => importCases(file, doing, set?.id), 'Reading');

  /** Bundles are left to the app, which opens them on any screen. */
  function drop(event: DragEvent): void {
    const [file, other] = event.dataTransfer?.files ?? [];
    if (!set || !file || other || file.name.toLowerCase().endsWith(BUNDLE_EXTENSION)) return;
    event.preventDefault();
    void importFile(file);
  }
</script>

<svelte:document ondrop={drop} />

{#if set}
  {const { id, name } = $derived(set)}
  <div class="stack page">
    <div class="stack">
      <div class="line apart">
        <div class="stack tight">
          <p class="label">Test set</p>
          <h1 dir="auto">{name}</h1>
        </div>
        <div class="line">
          <FileButton onfiles={([file]) => importFile(file)}>Import</FileButton>
          <button
            class="button"
            disabled={!set.cases.length}
            onclick={() =>
              task.run(async (doing) => saveFile(await dataWork('exportTestSet', id, doing), testSetFileName(name)))}
          >
            Export
          </button>
          <Rename {name} onrename={async (next) => void (await renameTestSet(id, next))} />
          <Confirm title="Delete {name}" onconfirm={() => deleteTestSet(id).then(() => route.replace('#/'))}>
            Its cases go. Its runs, and the answers in them, stay.
          </Confirm>
        </div>
      </div>
      <TaskStatus {task} />
      <Imported {set} {task} />
    </div>
    {#if expected}
      <section class="card stack" aria-label="Runs">
        {#key possible}<RunTest {set} {expected} />{/key}
        {#each runsOf(id).slice(0, RUNS_SHOWN) as run (run.id)}
          {const comparison = $derived(run.state === 'finished' && comparisonOf(id, run))}
          <p class="run line apart">
            <span>
              <a href="#/run/{run.id}" dir="auto">{run.name}</a>
              <span class="muted small">{dayAndTime(run.createdAt)}</span>
            </span>
            {#if comparison}<a class="small" href={comparison}>Compare with the run before</a>
            {:else if run.state !== 'finished'}<span class="pill plain">{library.stateOf(run)}</span>{/if}
          </p>
        {/each}
      </section>
    {/if}
    {#key id}<Cases {set} />{/key}
  </div>
{:else}
  <Missing what="test set" />
{/if}

<style>
  .run {
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
</style>
