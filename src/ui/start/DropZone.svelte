<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import { shippedFile } from '../app/files';
  import { droppedFiles } from '../widgets/dropped-files';
  import FileButton from '../widgets/FileButton.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { opening } from './opening.svelte';

  const ENCODINGS = {
    'windows-1252': 'Western European (Windows)',
    'utf-16le': 'UTF-16 (Excel’s “Unicode text”)',
    'windows-1250': 'Central European (Windows)',
    'windows-1251': 'Cyrillic (Windows)',
    'windows-1256': 'Arabic (Windows)',
    gb18030: 'Simplified Chinese',
    big5: 'Traditional Chinese',
    shift_jis: 'Japanese',
    'euc-kr': 'Korean',
    macintosh: 'Western European (old Mac)',
  };
  let over = $state(false);

  function drop({ dataTransfer }: DragEvent): void {
    over = false;
    if (dataTransfer?.files.length) void opening.open(droppedFiles(dataTransfer));
  }

  /** Cells copied from a spreadsheet arrive as tab-separated text. */
  function paste({ clipboardData, target }: ClipboardEvent): void {
    const text = clipboardData?.getData('text/plain');
    if (text && !(target instanceof HTMLInputElement)) void opening.open([new File([text], 'Pasted rows.tsv')]);
  }
</script>

<svelte:window
  ondragenter={() => opening.prepare()}
  ondragover={() => (over = true)}
  ondragleave={() => (over = false)}
  ondrop={drop}
  onpaste={paste}
/>

<div class={['zone stack', { over }]}>
  <span class="icon"><FileUp /></span>
  <h2>Drop a file of answers</h2>
  <p class="muted">Questions, answers and retrieved passages, as you have them. Or paste cells from a spreadsheet.</p>
  <div class="line">
    <FileButton
      look="primary large"
      takes="files"
      onopen={() => opening.prepare()}
      onfiles={(files) => opening.open(files)}
    >
      Choose a file
    </FileButton>
    <button class="button large" onclick={() => opening.open(Promise.all([shippedFile('example.csv')]))}>
      Try a small example
    </button>
  </div>
  <p class="muted small">
    CSV, Excel, JSON, JSON Lines, Parquet or a Chambers bundle, up to 200 MB. Several files, or a folder, open together.
  </p>
</div>
<TaskStatus task={opening.task} />
{#if opening.encodingFault}
  <Notice tone="bad">
    {opening.encodingFault}
    {#snippet action()}
      <select
        aria-label="Encoding"
        value=""
        onchange={({ currentTarget }) => opening.open(opening.files, { encoding: currentTarget.value })}
      >
        <option value="" disabled>Choose its encoding</option>
        {#each Object.entries(ENCODINGS) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    {/snippet}
  </Notice>
{/if}

<style>
  .zone {
    align-items: center;
    padding: 2rem 1.25rem 1.5rem;
    border: 1.5px dashed var(--edge);
    border-radius: 16px;
    background: var(--card);
    text-align: center;
  }
  .over {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  .line {
    justify-content: center;
    margin-block: 0.4rem;
  }
  .icon {
    color: var(--accent);
    font-size: 1.75rem;
    line-height: 1;
  }
</style>
