<script lang="ts">
  import type { ReportOptions } from '../../export/report';
  import { saveFile } from '../app/files';
  import { Task, type Doing } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const REPORTS = [
    ['html', 'Web page'],
    ['md', 'Markdown'],
  ] as const;
  const { name, write }: { name: string; write: (options: ReportOptions, doing: Doing) => Promise<Blob> } = $props();
  const task = new Task();
  let [withoutText, masks] = $state([false, true]);

  const save = (format: ReportOptions['format']): Promise<void> =>
    task.run(async (doing) => {
      const fileName = `${withoutText ? 'Report' : name}.${format}`;
      saveFile(await write({ format, withText: !withoutText, masks }, doing), fileName);
    }, 'Writing the file');
</script>

<section class="stack">
  <p><strong>A report</strong> <span class="muted">for people: one file, which prints to PDF.</span></p>
  <div class="line">
    {#each REPORTS as [format, label] (format)}
      <button class={['button', { primary: format === 'html' }]} onclick={() => save(format)}>
        {label}
      </button>
    {/each}
  </div>
  <label class="option">
    <input type="checkbox" bind:checked={withoutText} /> Leave out all of my text: rows, names, comments and other columns
  </label>
  <label class="option">
    <input type="checkbox" bind:checked={masks} disabled={withoutText} /> Mask card numbers, phone numbers and the like in
    the report. Names are not masked.
  </label>
  <TaskStatus {task} />
</section>
