<script lang="ts">
  import { bytes } from '../../analysis/wording';
  import { Halt } from '../../core/errors';
  import { verify } from '../../models/browser/install';
  import type { ModelEntry } from '../../models/catalogue';
  import { sizeOf, type Manifest } from '../../models/files';
  import { hasher } from '../app/data-work';
  import { models } from '../app/models.svelte';
  import { Task, type Doing } from '../app/task.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { whyUnfit } from '../../models/device';
  import { judgeRecord } from '../../analysis/judge-record';

  const { entry }: { entry: ModelEntry } = $props();
  const task = new Task();
  const stored = $derived(models.stored.find(({ id }) => id === entry.id));
  const onDisk = $derived(models.serverHas(entry.id));
  const revision = $derived(stored?.revision ?? entry.pinned?.revision);
  const download = $derived(models.downloadOf(entry.id));
  const part = $derived(models.partOf(entry.id));
  const [tone, standing] = $derived.by(() => {
    if (download.busy) return ['info', 'Downloading'];
    if (stored) return models.inMemory.includes(entry.id) ? ['warn', 'In memory only'] : ['good', 'Stored'];
    if (onDisk) return ['plain', 'On this machine’s disk'];
    return part ? ['warn', `Not downloaded whole: ${bytes(part)} so far`] : ['plain', 'Not downloaded'];
  });
  const misfit = $derived(models.gpu?.usable ? whyUnfit(entry, models.gpu) : undefined);
  let verified = $state(false);

  async function check(manifest: Manifest, doing: Doing): Promise<boolean> {
    const damage = await verify(manifest, hasher(doing));
    await models.changed();
    if (damage.length) throw new Halt(`Damaged or missing: ${damage.join(', ')}. Get the model again to mend it.`);
    return true;
  }
</script>

<article class="card stack" aria-label={entry.title}>
  <div class="line apart">
    <h3>{entry.title}</h3>
    <span class="pill {tone}">{standing}</span>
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
    {#if entry.role === 'judge'}<dt>Accuracy</dt>
      <dd>{judgeRecord(entry.id)}</dd>{/if}
    <dt>Licence</dt>
    <dd>{entry.licence}</dd>
    <dt>Source</dt>
    <dd>{entry.repo}</dd>
    <dt>Revision</dt>
    <dd title={revision}>{revision?.slice(0, 12) ?? 'Fixed and recorded when it is downloaded'}</dd>
  </dl>
  {#if misfit}<Notice tone="warn">{misfit}</Notice>{/if}
  <TaskStatus task={download} />
  {#if !download.busy}<TaskStatus {task} />{/if}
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
      <button
        class="button"
        disabled={download.busy || !!misfit}
        onclick={() => ((task.error = ''), models.download(entry))}
      >
        {download.error || task.error
          ? 'Try again'
          : onDisk
            ? 'Store in this browser'
            : part
              ? 'Go on downloading'
              : 'Download'}
      </button>
    {/if}
    {#if stored || onDisk || part || download.error}
      <Confirm title="Delete {entry.title}" onconfirm={() => models.remove(entry.id)}>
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
