<script lang="ts">
  import { onDestroy } from 'svelte';
  import { count, plural } from '../../analysis/wording';
  import type { TestCase, TestSet } from '../../core/test-set';
  import { replaceCases } from '../../storage/test-sets';
  import type { Task } from '../app/task.svelte';
  import Notice from '../widgets/Notice.svelte';
  import { lastImport } from './importing.svelte';

  const SHOWN = 5;
  const { set, task }: { set: TestSet; task: Task } = $props();
  const outcome = $derived(lastImport.outcome?.setId === set.id ? lastImport.outcome : undefined);
  const dismiss = (): void => (lastImport.outcome = undefined);
  onDestroy(() => outcome && dismiss());

  function changesIn(opened: TestCase): { key: string; mine: string; theirs: string }[] {
    const stored = set.cases.find(({ id }) => id === opened.id);
    const textIn = (one: TestCase | undefined, key: string): string => JSON.stringify(one?.[key as 'id']) ?? 'none';
    return Object.keys({ ...stored, ...opened })
      .map((key) => ({ key, mine: textIn(stored, key), theirs: textIn(opened, key) }))
      .filter(({ mine, theirs }) => mine !== theirs);
  }
</script>

{#if outcome}
  {const { added, differing, unchanged, notes } = $derived(outcome)}
  <Notice tone="good">
    Added {plural(added.length, 'case')}.
    {#if unchanged}Here already: {count(unchanged)}.{/if}
    {notes.join(' ')}
  </Notice>
  {#if differing.length}
    <Notice tone="warn">
      The file has another version of {plural(differing.length, 'case')}.
      {#each differing.slice(0, SHOWN) as one (one.id)}
        {#each changesIn(one) as { key, mine, theirs } (key)}
          <p class="small"><code>{one.id}</code> {key}: <bdi>{mine}</bdi> here, <bdi>{theirs}</bdi> in the file</p>
        {/each}
      {/each}
      {#if differing.length > SHOWN}<p class="small">And {count(differing.length - SHOWN)} more.</p>{/if}
      {#snippet action()}
        <button class="button" onclick={() => task.run(() => replaceCases(set.id, differing).then(dismiss))}>
          Take the file’s
        </button>
        <button class="button" onclick={dismiss}>Keep mine</button>
      {/snippet}
    </Notice>
  {/if}
{/if}
