<script lang="ts">
  import type { Snippet } from 'svelte';
  import { plural } from '../../analysis/wording';
  import type { Outcome } from '../../workers/data/lab-files';
  import { dataWork } from '../app/data-work';
  import { Task } from '../app/task.svelte';
  import { droppedFiles } from '../widgets/dropped-files';
  import FileButton from '../widgets/FileButton.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Added from './Added.svelte';
  import { bench } from './bench.svelte';

  /** `chosen` holds the documents' hashes. What is dropped is stored among the lab's documents, and added to it. */
  let { chosen = $bindable(), children }: { chosen: string[]; children?: Snippet } = $props();
  const task = new Task();
  let outcome = $state.raw<Outcome>();
  let over = $state(false);

  const isShown = ({ name, webkitRelativePath: path }: File): boolean => !/(?:^|\/)\./.test(path || name);

  async function add(files: File[] | Promise<File[]>): Promise<void> {
    outcome = await task.run(
      async (doing) => dataWork('addDocuments', (await files).filter(isShown), doing),
      'Reading',
    );
    await bench.refresh();
    const wanted = new Set([...chosen, ...(outcome?.documents ?? [])]);
    chosen = bench.documents.flatMap(({ sha256 }) => (wanted.has(sha256) ? sha256 : []));
  }

  function ondrop(event: DragEvent): void {
    over = false;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void add(droppedFiles(event.dataTransfer));
  }
</script>

<div
  class={['zone stack', { over }]}
  role="group"
  aria-label="Your documents"
  {ondrop}
  ondragover={() => (over = true)}
  ondragleave={() => (over = false)}
>
  <p class="small">
    {#if chosen.length}
      <strong>{plural(chosen.length, 'document')}</strong> will be searched for what the passages lack.
    {:else}
      Drop the documents that the assistant searches, to tell a miss of the search from a gap in them. Text, Markdown
      and PDF are read. They stay in this browser, in the lab.
    {/if}
  </p>
  <div class="line">
    {#if chosen.length}{@render children?.()}{/if}
    <FileButton takes="files" onfiles={add}>Add documents</FileButton>
    <FileButton takes="folder" onfiles={add}>Add a folder</FileButton>
    {#if chosen.length}
      <button class="button quiet" onclick={() => ([chosen, outcome] = [[], undefined])}>Use none</button>
    {:else if bench.documents.length}
      <button class="button" onclick={() => (chosen = bench.documents.map(({ sha256 }) => sha256))}>
        Use the lab’s {plural(bench.documents.length, 'document')}
      </button>
    {/if}
  </div>
  <TaskStatus {task} />
  {#if outcome?.faults.length && !task.busy}<Added {outcome} />{/if}
</div>

<style>
  .zone {
    gap: 0.6em;
    padding: 0.9em 1.1em;
    border: 1.5px dashed var(--edge);
    border-radius: 12px;
  }
  .over {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
</style>
