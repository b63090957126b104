<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { bytes } from '../../analysis/wording';
  import { SERVER_JUDGE } from '../../models/server-api';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import FileButton from '../widgets/FileButton.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import GpuNotice from './GpuNotice.svelte';
  import { judgeRecord } from '../../analysis/judge-record';
  import { whyUnfit } from '../../models/device';

  const { legend = 'Judge' }: { legend?: string } = $props();
  const task = new Task();
  const server = $derived(models.server?.judgeServer);
  const judges = $derived(models.gpu?.usable ? models.entries.filter(({ role }) => role === 'judge') : []);
</script>

<fieldset class="stack">
  <legend>{legend}</legend>
  {#if server}
    <label class="option">
      <input type="radio" value={SERVER_JUDGE} bind:group={models.judge} />
      <span>
        Your server <span class="muted small">
          {server.model ?? ''} at {server.url}. Accuracy: {judgeRecord(server.model)}
        </span>
      </span>
    </label>
  {/if}
  {#each judges as entry (entry.id)}
    {const { id, title, bytes: size, gpuMegabytes } = $derived(entry)}
    {const misfit = $derived(models.gpu && whyUnfit(entry, models.gpu))}
    <label class="option">
      <input type="radio" value={id} disabled={!!misfit} bind:group={models.judge} />
      <span>
        {title}
        {#if id === models.recommended}<span class="pill info">suits this device</span>{/if}
        <span class="muted small">
          {models.has(id) || models.serverHas(id)
            ? 'on this machine'
            : size
              ? `${bytes(size)} to download`
              : 'to be downloaded'}{gpuMegabytes ? `, needs ${bytes(gpuMegabytes * 1e6)} of graphics memory` : ''}. {misfit ??
            `Accuracy: ${judgeRecord(id)}`}
        </span>
      </span>
    </label>
  {/each}
  {#if server && models.judge === SERVER_JUDGE}
    <Notice tone="warn">
      Your text will be sent to <strong>{server.url}</strong>, through the local Chambers server.
    </Notice>
  {:else}
    <GpuNotice gpu={models.gpu} />
  {/if}
  {#if models.gpu?.usable}
    <div class="line">
      <FileButton
        takes="folder"
        onfiles={(files) => task.run((doing) => models.addFolder(files, doing), 'Reading the folder')}
      >
        <FolderOpen /> Use a model from a folder
      </FileButton>
      <span class="muted small">For an MLC model by address, start Chambers with <code>--judge ADDRESS</code>.</span>
    </div>
    <TaskStatus {task} />
  {/if}
</fieldset>
