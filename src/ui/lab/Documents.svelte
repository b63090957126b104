<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { count, plural } from '../../analysis/wording';
  import { removeFromLab } from '../../storage/lab';
  import type { Outcome } from '../../workers/data/lab-files';
  import { dataWork } from '../app/data-work';
  import { Task } from '../app/task.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import FileButton from '../widgets/FileButton.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Added from './Added.svelte';
  import { bench } from './bench.svelte';
  import FromTable from './FromTable.svelte';

  const SHOWN = 200;
  const task = new Task();
  let outcome = $state.raw<Outcome>();

  const add = async (files: File[]): Promise<unknown> =>
    (outcome = await task.run((doing) => dataWork('addDocuments', files, doing), 'Reading'));

  function ondrop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void add([...event.dataTransfer.files]);
  }
</script>

<section class="card stack" aria-label="Documents" {ondrop}>
  <div class="line apart">
    <h2>{bench.documents.length ? plural(bench.documents.length, 'document') : 'Documents'}</h2>
    {#if bench.documents.length}
      <Confirm title="Remove all documents" verb="Remove" onconfirm={() => removeFromLab('documents')}>
        Their index goes too. Data sets that were made from them stay.
      </Confirm>
    {/if}
  </div>
  <div class="line">
    <FileButton takes="files" onfiles={add}>Add text, Markdown or PDF</FileButton>
    <FromTable {task} onadded={(result) => (outcome = result)} />
  </div>
  <TaskStatus {task} />
  {#if outcome && !task.busy}<Added {outcome} />{/if}
  <ul class="bare small">
    {#each bench.documents.slice(0, SHOWN) as { sha256, name } (sha256)}
      <li>
        <bdi class="clipped">{name}</bdi><button
          class="button quiet"
          aria-label="Remove {name}"
          onclick={() => task.run(() => removeFromLab('documents', sha256))}
        >
          <X />
        </button>
      </li>
    {:else}
      <li class="muted">Drop files here. They stay in this browser.</li>
    {/each}
    {#if bench.documents.length > SHOWN}<li class="muted">and {count(bench.documents.length - SHOWN)} more</li>{/if}
  </ul>
</section>

<style>
  ul {
    max-height: 28rem;
    overflow: auto;
  }
  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
</style>
