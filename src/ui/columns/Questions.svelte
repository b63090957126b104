<script lang="ts">
  import { FIELD_NAMES } from '../../core/sample';
  import type { Mapping } from '../../import/columns/names';
  import { separatorInWords } from '../../import/columns/split-hint';
  import type { Question } from '../../import/interpret';
  import type { Draft, Remembered } from '../../workers/data/file-import';
  import Notice from '../widgets/Notice.svelte';

  interface Props {
    draft: Draft;
    onchoose: (change: Remembered) => void;
    onmap: (change: Mapping) => void;
    onsheet: (sheet: string) => void;
  }

  const { draft, onchoose, onmap, onsheet }: Props = $props();
  const { separator, offeredSeparator } = $derived(draft.choices);

  function repliesTo(question: Question): [label: string, act: () => void][] {
    switch (question.about) {
      case 'column': {
        const use =
          (names: string[], target = question.target) =>
          () =>
            onchoose({ mapping: { ...draft.choices.mapping, [target]: names } });
        const replies = question.candidates.map((name): [string, () => void] => [`Use ${name}`, use([name])]);
        if (question.target !== 'answer') return [...replies, ['None of them', use([])]];
        return draft.mapping.question?.length ? [...replies, ['It has no answers yet', use([])]] : replies;
      }
      case 'guess':
        return [
          ['Yes, use these', () => onmap(question.mapping)],
          ['It has no answers yet', () => onmap({ answer: [] })],
        ];
      case 'clash': {
        const { column, field } = question;
        return [
          [
            'Use it as the answer only',
            () => onmap({ [field]: draft.mapping[field]?.filter((name) => name !== column) }),
          ],
          [`Use it as the ${FIELD_NAMES[field]} only`, () => onmap({ answer: [] })],
        ];
      }
      case 'separator':
        return [
          ['Split at “|”', () => onchoose({ separator: '|' })],
          ['Keep each cell whole', () => onchoose({ separator: '' })],
        ];
      case 'joinRows':
        return [
          ['Join them', () => onchoose({ joinRows: true })],
          ['Keep the rows apart', () => onchoose({ joinRows: false })],
        ];
      case 'sheet':
        return (draft.sheets?.rivals ?? []).map((name) => [`Use ${name}`, () => onsheet(name)]);
    }
  }
</script>

{#each draft.questions as question (question.message)}
  <Notice tone="warn">
    {question.message}
    {#snippet action()}
      {#each repliesTo(question) as [label, act] (label)}<button class="button" onclick={act}>{label}</button>{/each}
    {/snippet}
  </Notice>
{/each}
{#if separator && separator === offeredSeparator}
  <Notice>
    The passages were split at {separatorInWords(separator)}, as in the last file with these columns.
    {#snippet action()}
      <button class="button" onclick={() => onchoose({ separator: '' })}>Undo the split</button>
    {/snippet}
  </Notice>
{/if}
{#if draft.unusedHint}
  <Notice>{draft.unusedHint.message} To use it, choose it for its field below.</Notice>
{/if}
{#if draft.splitHint}
  {const { message, choice, separator, at } = $derived(draft.splitHint)}
  <Notice>
    {message}
    {#snippet action()}
      <button class="button" onclick={() => onchoose({ [choice]: separator })}>Split at {at}</button>
      <button class="button" onclick={() => onchoose({ [choice]: '' })}>Keep each cell whole</button>
    {/snippet}
  </Notice>
{/if}
