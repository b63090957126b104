<script lang="ts">
  import { bytes } from '../../analysis/words';
  import { Halt } from '../../core/errors';
  import { dropModel } from '../../models/browser/files';
  import { verify } from '../../models/browser/install';
  import { deleteFromServer } from '../../models/browser/local-server';
  import type { ModelEntry } from '../../models/catalogue';
  import { sizeOf, type Manifest } from '../../models/files';
  import { hasher } from '../app/data-work';
  import { BASE } from '../app/files';
  import { models } from '../app/models.svelte';
  import { Task, type Doing } from '../app/task.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const { entry }: { entry: ModelEntry } = $props();
  const task = new Task();
  const stored = $derived(models.stored.find(({ id }) => id === entry.id));
  const onDisk = $derived(models.serverHas(entry.id));
  const revision = $derived(stored?.revision ?? entry.pinned?.revision);
  let verified = $state(false);

  async function check(manifest: Manifest, doing: Doing): Promise<boolean> {
    const damage = await verify(manifest, hasher(doing));
    await models.refresh();
    if (damage.length) throw new Halt(`Damaged or missing: ${damage.join(', ')}. Get the model again to mend it.`);
    return true;
  }

  async function remove(): Promise<void> {
    await dropModel(entry.id);
    if (models.server) await deleteFromServer(BASE, entry.id);
    await models.refresh();
  }
</script>

<article class="card stack" aria-label={entry.title}>
  <div class="line apart">
    <h3>{entry.title}</h3>
    <span class="pill {stored ? 'good' : 'plain'}">
      {stored ? 'Stored' : onDisk ? 'On this machine’s disk' : 'Not downloaded'}
    </span>
  </div>
  <p class="muted">{entry.purpose}</p>
  <dl class="small">
    <dt>Size</dt>
    <dd>
      {stored
        ? bytes(sizeOf(stored))
        : entry.bytes
          ? `${entry.pinned ? '' : 'about '}${bytes(entry.bytes)}`
          : 'unknown'}, {entry.precision}
    </dd>
    <dt>Licence</dt>
    <dd>{entry.licence}</dd>
    <dt>Source</dt>
    <dd>{entry.repo}</dd>
    <dt>Revision</dt>
    <dd title={revision}>{revision?.slice(0, 12) ?? 'Fixed and recorded when it is downloaded'}</dd>
  </dl>
  <TaskStatus {task} />
  {#if verified && stored}<Notice tone="good">Every file has the right hash.</Notice>{/if}
  <div class="line apart actions">
    {#if stored}
      <button
        class="button"
        disabled={task.busy}
        onclick={async () =>
          (verified = (await task.run((doing) => check(stored, doing), 'Checking each file')) ?? false)}
      >
        Verify
      </button>
    {:else}
      <button class="button" disabled={task.busy} onclick={() => task.run((doing) => models.download(entry, doing))}>
        {task.error ? 'Try again' : onDisk ? 'Store in this browser' : 'Download'}
      </button>
    {/if}
    {#if stored || onDisk || task.error}
      <Confirm title="Delete {entry.title}" onconfirm={remove}>
        It goes from this browser and from the local server’s own downloads. A folder that you named or packed is left
        alone, and results stay.
      </Confirm>
    {/if}
  </div>
</article>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0.15rem 1rem;
    overflow-wrap: anywhere;
  }
  dt {
    color: var(--muted);
    white-space: nowrap;
  }
  .actions {
    margin-top: auto;
  }
</style>
