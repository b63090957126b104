<script lang="ts">
  import type { LabColumns } from '../../import/documents';
  import type { Outcome } from '../../workers/data/lab-files';
  import { dataWork } from '../app/data-work';
  import type { Task } from '../app/task.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import FileButton from '../widgets/FileButton.svelte';

  const ROLES = [
    ['documents', 'Documents'],
    ['question', 'Questions'],
    ['reference', 'Reference answers'],
    ['gold', 'Passages that should be found'],
  ] as const;

  const { task, onadded }: { task: Task; onadded: (outcome: Outcome | undefined) => void } = $props();
  let table = $state<{ file: File; names: string[]; guess: LabColumns }>();

  const open = async (file: File): Promise<unknown> =>
    (table = await task.run(
      async (doing) => ({ file, ...(await dataWork('labColumns', file, doing)) }),
      'Reading the table',
    ));

  async function add(file: File, columns: LabColumns): Promise<void> {
    table = undefined;
    onadded(await task.run((doing) => dataWork('addTable', { file, columns }, doing), 'Adding'));
  }
</script>

<FileButton onfiles={([file]) => open(file)}>Add from a table</FileButton>
{#if table}
  {const { file, names, guess } = $derived(table)}
  <Dialog title="Which columns of {file.name}?" onclose={() => (table = undefined)}>
    {#each ROLES as [role, label] (role)}
      <label class="field">
        <span>{label}</span>
        <select bind:value={table.guess[role]}>
          <option value="">None</option>
          {#each names as name (name)}<option>{name}</option>{/each}
        </select>
      </label>
    {/each}
    <p>
      <button
        class="button primary"
        disabled={!guess.documents && !guess.question}
        onclick={() => add(file, $state.snapshot(guess))}
      >
        Add
      </button>
    </p>
  </Dialog>
{/if}
