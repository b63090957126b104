<script lang="ts">
  import { onDestroy } from 'svelte';
  import { count, plural } from '../../analysis/wording';
  import { messageOf } from '../../core/errors';
  import { RULES_FORMAT, type Rule } from '../../core/rules';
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
  import RuleTrial from './RuleTrial.svelte';
  import { STARTERS } from './starters';

  const TYPING_MS = 250;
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

  const add = (starter: Rule, present: Rule[]): void => void (draft.value.text = textOf(withRule(present, starter)));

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
  <div class="grid panes">
    <div class="stack">
      <div class="line" role="group" aria-label="Add a rule">
        <span class="muted">Add:</span>
        {#each Object.entries(STARTERS) as [label, starter] (label)}
          <button class="button chip" disabled={!rules} onclick={() => rules && add(starter, rules)}>{label}</button>
        {/each}
      </div>
      <textarea aria-label="The rules" rows="14" spellcheck="false" bind:value={draft.value.text}></textarea>
      {#if tried.fault}<Notice tone="bad">{tried.fault}</Notice>{/if}
    </div>
    <section class="stack" aria-label="Trial">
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
      {#each tried.trials as trial (trial.rule.id)}<RuleTrial {trial} />{:else}
        {#if dataset && !tried.fault}<p class="muted">Add a rule, and the rows that break it appear here.</p>{/if}
      {/each}
    </section>
  </div>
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
