<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { capital, plural } from '../../analysis/wording';
  import { FIELD_NAMES, FIELDS } from '../../core/sample';
  import { LIST_TARGETS } from '../../import/columns/mapping';
  import type { Mapping, Target } from '../../import/columns/names';
  import type { ReadOptions } from '../../import/files/read-table';
  import type { Remembered } from '../../workers/data/file-import';
  import { route } from '../app/route.svelte';
  import { opening } from '../start/opening.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Steps from '../widgets/Steps.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import FieldPicker from './FieldPicker.svelte';
  import Layout from './Layout.svelte';
  import OtherChoices from './OtherChoices.svelte';
  import Preview from './Preview.svelte';
  import Questions from './Questions.svelte';

  const USUAL: Target[] = ['question', 'answer', 'contexts', 'reference'];
  const RARE = [...FIELDS, 'id' as const].filter((target) => !USUAL.includes(target));
  const { draft } = $derived(opening);
  const onchoose = (change: Remembered): void => void opening.choose(change);
  /** The other fields stay as they are shown, and are not guessed again. */
  const onmap = (change: Mapping): void =>
    onchoose({ mapping: { ...draft?.mapping, ...draft?.choices.mapping, ...change } });
  const onsheet = (sheet: string): void => void onread({ sheet });
  let failures = $state(0);

  async function onread(change: ReadOptions): Promise<void> {
    const former = draft;
    await opening.open(opening.files, { ...opening.options, ...change });
    if (opening.draft === former) failures++;
  }

  $effect(() => {
    if (!draft && route.path === 'columns') route.replace('#/');
  });
</script>

{#snippet pickers(targets: Target[])}
  <div class="grid pickers">
    {#each targets as target (target)}
      <FieldPicker
        name={capital(target === 'id' ? 'row id' : FIELD_NAMES[target])}
        columns={draft?.columns ?? []}
        chosen={draft?.mapping[target] ?? []}
        several={LIST_TARGETS.includes(target)}
        onchange={(names) => onmap({ [target]: names })}
      />
    {/each}
  </div>
{/snippet}

{#if draft}
  <div class="stack page">
    <div class="stack">
      <Steps at={1} />
      <div class="line apart">
        <h1>Is this what should be judged?</h1>
        <button
          class="button primary large"
          disabled={draft.questions.length > 0 || !draft.rowCount || opening.task.busy}
          onclick={() => opening.store()}
        >
          {draft.faultCount ? `Continue without ${plural(draft.faultCount, 'bad row')}` : 'Continue'}
          <ArrowRight />
        </button>
      </div>
      <p class="lead">
        <bdi>{draft.name}</bdi> has {plural(draft.rowCount, 'row')}.
        {draft.remembered
          ? 'The columns are as you chose them for a file like it.'
          : draft.format
            ? `It was read as ${draft.format}.`
            : 'The columns were guessed from their names and cells.'}
      </p>
      <TaskStatus task={opening.task} />
      {#each draft.refusals as refusal, index (index)}<Notice tone="warn">{refusal}</Notice>{/each}
      <Questions {draft} {onchoose} {onmap} {onsheet} />
      {#if draft.faultCount}
        <Notice tone="bad">
          <strong>{plural(draft.faultCount, 'row')} cannot be read.</strong> Mend the file, or go on without.
          <ul>
            {#each draft.faults.slice(0, 10) as fault, index (index)}<li>{fault}</li>{/each}
          </ul>
          {#if draft.faultCount > 10}<details>
              <summary>More</summary>
              <p class="written">{draft.faults.slice(10).join('\n')}</p>
            </details>{/if}
        </Notice>
      {/if}
      {#each draft.notes as note (note)}<Notice>{note}</Notice>{/each}
    </div>
    <div class="card stack">
      <!-- A reading that fails leaves the former one, and the controls must go back to it. -->
      {#key failures}<Layout {draft} plain={opening.options.plain} {onread} />{/key}
      {@render pickers(USUAL)}
      <details>
        <summary>More fields, separators and other columns</summary>
        <div class="stack page">{@render pickers(RARE)}<OtherChoices {draft} {onchoose} /></div>
      </details>
    </div>
    <section class="stack">
      <h2>The first rows, as they will be read</h2>
      <Preview samples={draft.firstRows} />
    </section>
  </div>
{/if}

<style>
  .pickers {
    grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
  }
</style>
