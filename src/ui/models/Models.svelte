<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import FileButton from '../widgets/FileButton.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import GpuNotice from './GpuNotice.svelte';
  import ModelCard from './ModelCard.svelte';
  import Readiness from './Readiness.svelte';
  import Space from './Space.svelte';

  const task = new Task();
  void models.refresh();
</script>

{#snippet cards(judges: boolean)}
  <div class="grid cards">
    {#each models.entries.filter(({ role }) => (role === 'judge') === judges) as entry (entry.id)}<ModelCard
        {entry}
      />{/each}
  </div>
{/snippet}

<div class="stack page">
  <div class="stack">
    <div class="line apart">
      <h1>Models</h1>
      <FileButton
        takes="folder"
        onfiles={(files) => task.run((doing) => models.addFolder(files, doing), 'Reading the folder')}
      >
        <FolderOpen /> Add from a folder
      </FileButton>
    </div>
    <p class="lead">
      Each is downloaded once, when you say so, and checked by its hash. For a machine with no network, run
      <code>chambers models pull quick --to DIR</code> on another, and add that folder here.
    </p>
    <TaskStatus {task} />
    <Readiness />
    <div class="muted"><Space /></div>
  </div>
  <section class="stack">
    <h2>Quick mode</h2>
    {@render cards(false)}
  </section>
  <section class="stack">
    <div class="line apart">
      <h2>Judges</h2>
      <a class="button" href="#/judge-check">Test a judge</a>
    </div>
    <GpuNotice gpu={models.gpu} />
    {@render cards(true)}
  </section>
</div>

<style>
  .cards {
    grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
  }
</style>
