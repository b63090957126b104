<script lang="ts">
  import { BUNDLE_EXTENSION } from '../../core/bundle';
  import type { Run } from '../../core/run';
  import { projectOf } from '../../export/project';
  import { dataWork } from '../app/data-work';
  import { saveFile } from '../app/files';
  import { Task, type Doing } from '../app/task.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const TABLES = [
    ['csv', 'CSV'],
    ['xlsx', 'Excel'],
    ['jsonl', 'JSON Lines'],
    ['json', 'JSON'],
  ] as const;
  const REPORTS = [
    ['html', 'Web page'],
    ['md', 'Markdown'],
  ] as const;
  const { run, onclose }: { run: Run; onclose: () => void } = $props();
  const task = new Task();
  let [withoutText, masks] = $state([false, true]);

  const save = (name: string, write: (doing: Doing) => Promise<Blob>): Promise<void> =>
    task.run(async (doing) => saveFile(await write(doing), name), 'Writing the file');
</script>

<Dialog title="Export" {onclose}>
  <section class="stack">
    <p><strong>A report</strong> <span class="muted">for people: one file, which prints to PDF.</span></p>
    <div class="line">
      {#each REPORTS as [format, label] (format)}
        <button
          class={['button', { primary: format === 'html' }]}
          onclick={() =>
            save(`${withoutText ? 'Report' : run.name}.${format}`, (doing) =>
              dataWork('report', { runId: run.id, format, withText: !withoutText, masks }, doing),
            )}
        >
          {label}
        </button>
      {/each}
    </div>
    <label class="option">
      <input type="checkbox" bind:checked={withoutText} /> Leave out all of my text: rows, names, comments and other columns
    </label>
    <label class="option">
      <input type="checkbox" bind:checked={masks} disabled={withoutText} /> Mask card numbers, phone numbers and the like
      in the report. Names are not masked.
    </label>
  </section>
  <section class="stack">
    <p>
      <strong>A table</strong>
      <span class="muted">of your columns, with scores and evidence beside them. Nothing is masked.</span>
    </p>
    <div class="line">
      {#each TABLES as [format, label] (format)}
        <button
          class="button"
          onclick={() => save(`${run.name}.${format}`, (doing) => dataWork('table', { runId: run.id, format }, doing))}
        >
          {label}
        </button>
      {/each}
    </div>
  </section>
  <section class="stack">
    <p>
      <strong>The whole run</strong>
      <span class="muted">with its rows and reviews, to open in another browser. Nothing is masked.</span>
    </p>
    <p>
      <button
        class="button"
        onclick={() => save(run.name + BUNDLE_EXTENSION, (doing) => dataWork('bundle', run.id, doing))}
      >
        Bundle
      </button>
    </p>
  </section>
  <section class="stack">
    <p>
      <strong>Its metrics, rules and targets</strong>
      <span class="muted">as gates for <code>chambers eval --project</code>.</span>
    </p>
    <p>
      <button
        class="button"
        onclick={() => saveFile(new Blob([`${JSON.stringify(projectOf(run.setup), null, 2)}\n`]), 'chambers.json')}
      >
        Project file
      </button>
    </p>
  </section>
  <TaskStatus {task} />
</Dialog>

<style>
  section + section {
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }
</style>
