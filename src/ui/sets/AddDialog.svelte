<script lang="ts">
  import { untrack } from 'svelte';
  import { causeNameOf, type CauseName } from '../../analysis/causes';
  import { sourcesOf, startsFor } from '../../analysis/test-cases';
  import { shortened } from '../../analysis/wording';
  import { InputError } from '../../core/errors';
  import { labelOf } from '../../core/review';
  import { isDemo } from '../../core/run';
  import { ADDED_FOR, BROKE, newCaseId, type TestCase } from '../../core/test-set';
  import { metricOf } from '../../evaluation/plan';
  import { saveCase } from '../../storage/test-sets';
  import { plain } from '../../text/structure/plain';
  import { library } from '../app/library.svelte';
  import type { Results } from '../results/results.svelte';
  import type { Row } from '../row/stored-row.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Notice from '../widgets/Notice.svelte';
  import VerdictMark from '../widgets/VerdictMark.svelte';
  import CaseForm from './CaseForm.svelte';
  import { caseFrom, twinIn } from './row-case';

  const HINTS: Partial<Record<CauseName, string>> = {
    generation: 'The assistant had what it needed, so a sentence of its sources should hold the right answer.',
    retrieval: 'The search missed the answer. Mark the passage that it should have found, or paste it.',
    documents: 'No document holds the answer. Until one does, the right answer is a refusal.',
    search_or_documents:
      'These passages lack the answer. If a document has it, paste that passage. If none has, the right answer is a refusal.',
    tool: 'A tool went wrong. Write what the assistant should have told the user.',
  };

  const props: { results: Results; stored: Row; isBlind: boolean; onclose: () => void } = $props();
  const { results, stored, isBlind, onclose } = untrack(() => ({ ...props }));
  const [{ sample, row }, { dataset }, sets] = [stored, results, library.testSets];
  const cells = isBlind ? {} : stored.cells;
  const judgement = isBlind ? undefined : results.verdicts[row];
  const cause = judgement?.verdict === 'flagged' ? causeNameOf(judgement) : undefined;
  const broken = judgement?.flaggedBy.filter((id) => metricOf(results.run.setup, id).group === 'rules') ?? [];
  const isOnlyRules = broken.length > 0 && broken.length === judgement?.flaggedBy.length;
  const hint = isOnlyRules
    ? 'It broke a rule. The case remembers which.'
    : judgement && HINTS[causeNameOf(judgement) ?? 'unknown'];
  /** An answer that a reviewer found bad is not offered as the right one, though the checks passed it. */
  const isRejected = results.reviews.some((review) => review.row === row && labelOf(review) === false);
  const sources = sourcesOf(sample, cells);
  const { columns: offered = {}, ...fields } = caseFrom(sample);

  // One's own rows must not land among the demo's by default.
  const usual =
    sets.find(({ id }) => id === dataset.asked?.from) ?? sets.find((set) => isDemo(set) === isDemo(results.run));
  let chosen = $state(usual?.id ?? '');
  let name = $state(sets.some((set) => set.name === 'Regressions') ? '' : 'Regressions');
  const set = $derived(sets.find(({ id }) => id === chosen));
  /** The stored case that the form has opened, if the row is in the set already. */
  let original = $state.raw(usual && twinIn(usual, sample, dataset));
  const twin = $derived(set && twinIn(set, sample, dataset));

  /** A log's columns can hold anything, so a case takes only those that its set has already. */
  const shared = Object.entries(offered).filter(([key]) => usual?.cases.some((one) => key in (one.columns ?? {})));
  const why = { ...(cause && { [ADDED_FOR]: cause }), ...(broken.length > 0 && { [BROKE]: broken.join(', ') }) };
  const fresh = { ...fields, columns: { ...Object.fromEntries(shared), ...why } };

  async function save(edited: TestCase): Promise<void> {
    if (!edited.question) throw new InputError('Write the question.');
    if (!set && !name.trim()) throw new InputError('Give the new test set a name.');
    const replaced = original === twin ? original : undefined;
    await saveCase(
      set ? { id: set.id } : { name: name.trim() },
      { ...edited, id: replaced?.id ?? newCaseId() },
      replaced,
    );
    await library.refresh();
    onclose();
  }
</script>

<Dialog title="Add to a test set" isWide keepsWriting {onclose}>
  <div class="stack tight">
    {#if sample.answer}<p class="small" dir="auto">
        <span class="muted">It said:</span>
        {shortened(plain(sample.answer), 400)}
      </p>{/if}
    {#if judgement}<p class="line small"><VerdictMark {judgement} /> {hint}</p>{/if}
  </div>
  {#if twin}
    <Notice>
      This question is in “<bdi>{set?.name}</bdi>” already.{twin === original ? ' Saving changes that case.' : ''}
      {#snippet action()}
        {#if twin !== original}<button class="button" onclick={() => (original = twin)}>Open that case</button>{/if}
      {/snippet}
    </Notice>
  {/if}
  {#key original}
    <CaseForm
      given={original ?? fresh}
      cases={set?.cases.filter((one) => one !== twin) ?? []}
      {sources}
      starts={startsFor(isRejected ? { ...sample, answer: undefined } : sample, cells, sources, judgement)}
      {offered}
      verb={twin && twin === original ? 'Save' : 'Add'}
      onsave={save}
    >
      {#if sets.length}
        <label class="line">
          Test set
          <select bind:value={chosen}>
            {#each sets as { id, name: title } (id)}<option value={id}>{title}</option>{/each}
            <option value="">A new one…</option>
          </select>
        </label>
      {/if}
      {#if !set}<label class="line">
          Name of the new set <input dir="auto" required maxlength="200" bind:value={name} />
        </label>{/if}
    </CaseForm>
  {/key}
</Dialog>
