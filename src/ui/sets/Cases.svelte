<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { CAUSE_WORDS, type CauseName } from '../../analysis/causes';
  import { duplicatesIn } from '../../analysis/test-cases';
  import { plural, shortened } from '../../analysis/wording';
  import { InputError } from '../../core/errors';
  import { ADDED_FOR, newCaseId, type TestCase, type TestSet } from '../../core/test-set';
  import { removeCase, saveCase } from '../../storage/test-sets';
  import { library } from '../app/library.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import CaseForm from './CaseForm.svelte';

  const { set }: { set: TestSet } = $props();
  const duplicates = $derived(duplicatesIn(set.cases));
  const repeated = $derived(new Set([...duplicates].flatMap(([id, { of }]) => [id, of])));
  const FILTERS: Record<string, (one: TestCase) => boolean> = {
    'No right answer': ({ reference }) => !reference,
    Duplicates: ({ id }) => repeated.has(id),
  };
  let search = $state('');
  let filter = $state('');
  let most = $state(50);
  let editing = $state.raw<{ original?: TestCase }>();
  const sought = $derived(search.trim().toLowerCase());
  const filtered = $derived(set.cases.filter(FILTERS[filter] ?? Boolean));
  const found = $derived(
    filtered.filter(({ id, question, reference, reference_contexts: gold }) =>
      [id, question, reference, gold].join(' ').toLowerCase().includes(sought),
    ),
  );
  const causeOf = ({ columns }: TestCase): string | undefined => CAUSE_WORDS[columns?.[ADDED_FOR] as CauseName]?.title;

  async function save(edited: TestCase): Promise<void> {
    if (!edited.question) throw new InputError('Write the question.');
    await saveCase({ id: set.id }, edited, editing?.original);
    await library.refresh();
    editing = undefined;
  }
</script>

<section class="stack" aria-label="Cases" data-tour="cases">
  <div class="line apart">
    <h2>{plural(set.cases.length, 'case')}</h2>
    <div class="line">
      {#each Object.entries(FILTERS) as [label, test] (label)}
        {const size = $derived(set.cases.filter(test).length)}
        {#if size || filter === label}
          <button
            class="button chip"
            aria-pressed={filter === label}
            onclick={() => (filter = filter === label ? '' : label)}
          >
            {label}
            {size}
          </button>
        {/if}
      {/each}
      <input type="search" aria-label="Search the cases" placeholder="Search" bind:value={search} />
      <button class="button" onclick={() => (editing = {})}>Write a case</button>
    </div>
  </div>
  {#if found.length}
    <ol class="card flush bare">
      {#each found.slice(0, most) as one (one.id)}
        {const duplicate = $derived(duplicates.get(one.id))}
        <li>
          <div class="grid texts">
            <div class="stack tight">
              <p dir="auto"><strong>{shortened(one.question, 300)}</strong></p>
              <p class="line small muted">
                <code>{one.id}</code>
                {#if one.history}<span>after {plural(one.history.length, 'message')}</span>{/if}
                {#if causeOf(one)}<span>Cause when added: {causeOf(one)?.toLowerCase()}</span>{/if}
                {#if duplicate}<span class="pill warn">
                    {duplicate.isExact ? 'Same as' : 'Much like'}
                    {duplicate.of}
                  </span>{/if}
              </p>
            </div>
            <div class="stack tight">
              {#each one.reference ?? [] as text, index (index)}<p dir="auto">{shortened(text, 300)}</p>
              {:else}<p class="muted">No right answer yet</p>{/each}
              {#each one.reference_contexts ?? [] as text, index (index)}
                <p class="muted small clipped">To be found: <bdi>{shortened(text, 200)}</bdi></p>
              {/each}
            </div>
          </div>
          <button
            class="button quiet"
            aria-label="Edit {one.id}"
            title="Edit"
            onclick={() => (editing = { original: one })}
          >
            <Pencil />
          </button>
          <Confirm title="Remove {one.id}" verb="Remove" onconfirm={() => removeCase(set.id, one.id)}>
            “<bdi>{shortened(one.question, 200)}</bdi>” will not be asked again. Earlier runs keep it.
          </Confirm>
        </li>
      {/each}
    </ol>
    {#if found.length > most}<p><button class="link" onclick={() => (most *= 5)}>Show more</button></p>{/if}
  {:else}
    <p class="muted">
      {set.cases.length
        ? 'No case matches.'
        : 'Add a row from any run or review, write a case, or import a table of questions.'}
    </p>
  {/if}
</section>
{#if editing}
  <Dialog
    title={editing.original ? `Edit ${editing.original.id}` : 'A new case'}
    isWide
    keepsWriting
    onclose={() => (editing = undefined)}
  >
    <CaseForm
      given={editing.original ?? { id: newCaseId(), question: '' }}
      cases={set.cases}
      verb="Save"
      onsave={save}
    />
  </Dialog>
{/if}

<style>
  li {
    display: flex;
    align-items: start;
    padding: 0.75rem 0.75rem 0.75rem 1.25rem;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .texts {
    --least: 18rem;
    flex: 1;
    min-width: 0;
    gap: 0.4rem 1.5rem;
  }
</style>
