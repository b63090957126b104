<script lang="ts">
  import { onDestroy, tick, untrack } from 'svelte';
  import { count, plural } from '../../analysis/wording';
  import { messageOf } from '../../core/errors';
  import { at, unique } from '../../core/lists';
  import { RULES_FORMAT, type Rule } from '../../core/rules';
  import { extraColumns } from '../../core/sample';
  import { getPage } from '../../storage/datasets';
  import { saveRules } from '../../storage/preferences';
  import type { Trial } from '../../workers/data/rule-trial';
  import { dataWorker } from '../app/data-work';
  import { draftOf } from '../app/drafts.svelte';
  import { saveFile } from '../app/files';
  import { library } from '../app/library.svelte';
  import { Task } from '../app/task.svelte';
  import FileButton from '../widgets/FileButton.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { faultIn, writtenRules } from './checks';
  import RuleForm from './RuleForm.svelte';
  import RuleTrial from './RuleTrial.svelte';
  import { STARTERS } from './starters';

  const TYPING_MS = 250;
  const FIELDS = ['answer', 'question', 'contexts', 'reference'];
  const lineOf = (rule: Rule): string =>
    `\n    ${JSON.stringify(rule, null, 1)
      .replace(/(?<=\[)\n\s*|\n\s*(?=\])/g, '')
      .replace(/\n\s*/g, ' ')}`;
  const textOf = (rules: Rule[]): string =>
    `{\n  "format": ${RULES_FORMAT},\n  "rules": [${rules.map(lineOf).join(',')}\n  ]\n}\n`;
  const asStored = () => ({ text: textOf(library.rules), original: library.rules });
  const [draft, task, worker] = [draftOf('rules', asStored()), new Task(), dataWorker()];
  const answered = $derived(library.datasets.filter(({ filled }) => filled.answer));
  let imported = $state.raw<{ text: string; outcome: string }>();
  let chosen = $state<string>();
  const dataset = $derived(library.dataset(chosen) ?? answered[0]);
  let tried = $state.raw<{ text: string; trials: Trial[]; fault?: string }>({ text: '', trials: [] });
  const rules = $derived(
    tried.text === draft.value.text && !tried.fault ? tried.trials.map(({ rule }) => rule) : undefined,
  );
  const written = $derived(writtenRules(draft.value.text));
  const uid = $props.id();
  let showsJson = $state(untrack(() => !written));
  let forms: HTMLElement;
  let columns = $state.raw(FIELDS);
  $effect(() => {
    if (dataset)
      getPage(dataset.id, 0).then(
        (rows) => (columns = unique([...FIELDS, ...extraColumns(rows)])),
        () => undefined,
      );
  });
  onDestroy(() => worker.stop());

  $effect(() => {
    const input = { text: draft.value.text, dataset };
    let isStale = false;
    const timer = setTimeout(async () => {
      const next = await worker.call('tryRules', input).then(
        (trials) => ({ trials }),
        (error: unknown) => ({ trials: tried.trials, fault: messageOf(error) }),
      );
      if (!isStale) tried = { text: input.text, ...next };
    }, TYPING_MS);
    return () => ((isStale = true), clearTimeout(timer));
  });

  function withRule(present: Rule[], added: Rule): Rule[] {
    const isTaken = (id: string): boolean => present.some((rule) => rule.id.toLowerCase() === id.toLowerCase());
    let { id } = added;
    for (let copy = 2; isTaken(id); copy++) id = `${added.id.slice(0, 55)}_${copy}`;
    return [...present, { ...added, id }];
  }

  async function add(starter: Rule, present: Rule[]): Promise<void> {
    draft.value.text = textOf(withRule(present, starter));
    await tick();
    forms.lastElementChild?.querySelector('input')?.focus();
  }

  /** A new rule's id follows its name. A saved one keeps its id, by which runs are compared. */
  function edit(present: Rule[], place: number, change: Partial<Rule>): void {
    const rule = { ...at(present, place), ...change };
    const isNew = !draft.value.original.some(({ id }) => id === rule.id);
    const id =
      isNew &&
      change.title
        ?.toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join('_')
        .slice(0, 40);
    const others = [...present.toSpliced(place, 1), ...draft.value.original];
    draft.value.text = textOf(present.with(place, id ? at(withRule(others, { ...rule, id }), others.length) : rule));
  }

  /** The file's rules join those that are here. One that differs from a rule of its id goes beside that. */
  async function addFrom(file: File): Promise<void> {
    const { text } = draft.value;
    const [present, opened] = [await worker.call('tryRules', { text }), await worker.call('readRules', file)];
    const here = present.map(({ rule }) => rule);
    const added = opened.filter((rule) => !here.some((other) => lineOf(other) === lineOf(rule)));
    const all = added.reduce(withRule, here);
    const renamed = all.slice(here.length).filter(({ id }, place) => id !== added[place]?.id);
    const beside = renamed.length
      ? ` Those whose ids were taken are now: ${renamed.map(({ id }) => id).join(', ')}.`
      : '';
    if (added.length) draft.value.text = textOf(all);
    imported = {
      text: draft.value.text,
      outcome: `Added ${plural(added.length, 'rule')} to your ${count(here.length)}.${beside}`,
    };
  }

  const save = (next: Rule[]): Promise<void> =>
    task.run(async () => {
      await saveRules(next, $state.snapshot(draft.value.original) as Rule[]);
      await library.refresh();
      draft.startFrom(asStored());
    });
</script>

<div class="stack page">
  <div class="stack">
    <div class="line apart">
      <h1>Rules</h1>
      <div class="line">
        <FileButton onfiles={([file]) => task.run(() => addFrom(file))}>Import</FileButton>
        <button
          class="button"
          disabled={!rules}
          onclick={() => saveFile(new Blob([textOf(rules ?? [])]), 'rules.json')}
        >
          Export
        </button>
        {#if draft.isChanged}<button class="button quiet" onclick={() => draft.startFrom(asStored())}>
            Discard
          </button>{/if}
        <button class="button primary" disabled={!rules || !draft.isChanged} onclick={() => rules && save(rules)}>
          Save
        </button>
      </div>
    </div>
    <p class="lead">
      Add things that answers must say, or must never say. Each saved rule is a score of its own in your next run.
    </p>
    <TaskStatus {task} />
    {#if imported?.text === draft.value.text}<Notice>{imported.outcome}</Notice>{/if}
  </div>
  <div class="line" role="group" aria-label="Add a rule">
    <span class="muted">Add:</span>
    {#each Object.entries(STARTERS) as [label, starter] (label)}
      <button class="button chip" disabled={!written} onclick={() => written && add(starter, written)}>{label}</button>
    {/each}
  </div>
  {#if dataset}
    <label class="line">
      Tried on the first rows of
      <select value={dataset.id} onchange={({ currentTarget }) => (chosen = currentTarget.value)}>
        {#each answered as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    </label>
  {:else}
    <p class="muted">Open a file of answers, and each rule is tried on its rows as you type.</p>
  {/if}
  <datalist id="{uid}-columns">
    {#each columns as column (column)}<option value={column}></option>{/each}
  </datalist>
  <div class="stack" bind:this={forms}>
    {#each written ?? [] as rule, place (place)}
      {const fault = $derived(faultIn(rule, tried.fault))}
      {const trial = $derived(tried.trials.find((one) => one.rule.id === rule.id))}
      <div class="grid panes">
        <RuleForm
          {rule}
          {fault}
          columns="{uid}-columns"
          onchange={(change) => written && edit(written, place, change)}
          onremove={() => written && (draft.value.text = textOf(written.toSpliced(place, 1)))}
        />
        {#if dataset}<div>
            {#if trial && !fault}<RuleTrial {trial} />{/if}
          </div>{/if}
      </div>
    {/each}
  </div>
  {#if tried.fault && !written?.some((rule) => faultIn(rule, tried.fault))}<Notice tone="bad">
      {tried.fault}
    </Notice>{/if}
  <details bind:open={showsJson}>
    <summary>Edit as JSON</summary>
    <textarea aria-label="The rules" rows="14" spellcheck="false" bind:value={draft.value.text}></textarea>
  </details>
</div>

<style>
  .panes {
    --least: 24rem;
    align-items: start;
  }
  textarea {
    font:
      0.9rem/1.5 ui-monospace,
      monospace;
  }
  select {
    max-width: min(100%, 20rem);
  }
</style>
