<script lang="ts">
  import { BUNDLE_EXTENSION } from '../../core/bundle';
  import type { Run } from '../../core/run';
  import { projectOf } from '../../export/project';
  import { dataWork } from '../app/data-work';
  import { saveFile } from '../app/files';
  import { Task, type Doing } from '../app/task.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import ReportExport from './ReportExport.svelte';

  const TABLES = [
    ['csv', 'CSV'],
    ['xlsx', 'Excel'],
    ['jsonl', 'JSON Lines'],
    ['json', 'JSON'],
  ] as const;
  const { run, onclose }: { run: Run; onclose: () => void } = $props();
  const task = new Task();

  const save = (name: string, write: (doing: Doing) => Promise<Blob>): Promise<void> =>
    task.run(async (doing) => saveFile(await write(doing), name), 'Writing the file');
</script>

<Dialog title="Export" {onclose}>
  <ReportExport name={run.name} write={(options, doing) => dataWork('report', { runId: run.id, ...options }, doing)} />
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
  section {
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }
</style>
