<script lang="ts">
  import { tick, untrack, type Snippet } from 'svelte';
  import { marked } from '../../analysis/marks';
  import { alikeCases, type Source, type Start } from '../../analysis/test-cases';
  import { shortened } from '../../analysis/wording';
  import { unique } from '../../core/lists';
  import { extraText } from '../../core/sample';
  import type { TestCase } from '../../core/test-set';
  import { Task } from '../app/task.svelte';
  import History from '../chat/History.svelte';
  import Marked from '../row/Marked.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  interface Props {
    /** As the form opens. */
    given: TestCase;
    /** The cases of the set that it goes into. */
    cases: readonly TestCase[];
    sources?: Source[];
    starts?: Start[];
    /** Columns that the case may take, beside those that it has. */
    offered?: Record<string, unknown>;
    verb: string;
    onsave: (edited: TestCase) => Promise<unknown>;
    /** Shown beside the button. */
    children?: Snippet;
  }

  const { given, cases, sources = [], starts = [], offered = {}, verb, onsave, children }: Props = $props();
  const first = untrack(() => given);
  const task = new Task();
  let question = $state(first.question);
  const references = $state(first.reference ? [...first.reference] : ['']);
  let gold = $state(first.reference_contexts ?? []);
  let typedPassage = $state('');
  let kept = $state(Object.keys(first.columns ?? {}));
  const columns = $derived({ ...offered, ...first.columns });
  const passages = $derived(unique([...sources.map(({ passage }) => passage), ...(first.reference_contexts ?? [])]));
  const sentences = $derived(sources.flatMap((source) => source.sentences));
  const alike = $derived(alikeCases({ ...first, question }, cases).slice(0, 3));
  const fields: HTMLTextAreaElement[] = $state([]);
  /** The start that was taken last, and whether its passage was ticked for it. */
  let taken: (Start & { hasTicked: boolean }) | undefined;

  /** It takes the place of the last start, unless that has been edited: typed words are never lost. */
  function take(start: Start): void {
    const [typed = ''] = references;
    const isReplaced = taken !== undefined && typed.endsWith(taken.text);
    const own = isReplaced ? typed.slice(0, typed.length - (taken?.text.length ?? 0)) : typed;
    references[0] = `${own.trim()} ${start.text}`.trim();
    if (isReplaced && taken?.hasTicked) gold = gold.filter((passage) => passage !== taken?.passage);
    taken = { ...start, hasTicked: start.passage !== undefined && !gold.includes(start.passage) };
    if (start.passage && taken.hasTicked) gold = [...gold, start.passage];
  }

  async function addReference(): Promise<void> {
    references.push('');
    await tick();
    fields.at(-1)?.focus();
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const filled = (texts: string[]): string[] => unique(texts.flatMap((text) => text.trim() || []));
    const toFind = filled([...gold, typedPassage]);
    const isGoldAsItWas = JSON.stringify(toFind) === JSON.stringify(first.reference_contexts ?? []);
    if (task.busy) return;
    void task.run(() =>
      onsave({
        ...first,
        question: question.trim(),
        reference: filled(references),
        reference_contexts: toFind,
        // Ids outrank texts, and would go on naming the passages that were marked before.
        reference_context_ids: isGoldAsItWas ? first.reference_context_ids : undefined,
        columns: Object.fromEntries(kept.map((name) => [name, columns[name]])),
      }),
    );
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<form
  class="stack"
  onsubmit={submit}
  onkeydown={({ key, ctrlKey, metaKey, currentTarget }) =>
    key === 'Enter' && (ctrlKey || metaKey) && currentTarget.requestSubmit()}
>
  <div class="grid panes">
    <div class="stack">
      {#if first.history}
        <details>
          <summary>Earlier in the conversation, and sent with it</summary>
          <History history={first.history} />
        </details>
      {/if}
      <label class="field">
        <span>Question</span>
        <!-- svelte-ignore a11y_autofocus -->
        <textarea dir="auto" rows="2" required autofocus={!first.question} bind:value={question}></textarea>
      </label>
      {#if alike.length}
        <Notice tone="warn">
          The set has a question much like this:
          {#each alike as { id, question: other } (id)}<p class="small" dir="auto">{other}</p>{/each}
        </Notice>
      {/if}
      {#each references.keys() as index (index)}
        <label class="field">
          <span>{index ? `Also right (${index})` : 'Right answer'}</span>
          <!-- svelte-ignore a11y_autofocus -->
          <textarea
            dir="auto"
            rows={index ? 2 : 3}
            placeholder={index ? '' : 'The fact that the answer must give, in few words'}
            autofocus={!index && !!first.question}
            bind:this={fields[index]}
            bind:value={references[index]}></textarea>
        </label>
      {/each}
      {#if starts.length || sentences.length}
        <div class="stack tight" role="group" aria-label="Start from">
          <p class="label">Start from</p>
          {#each starts as start (start)}
            <button type="button" class="button start" onclick={() => (take(start), fields[0]?.focus())}>
              <span><span class="muted">{start.label}:</span> <bdi>{shortened(start.text, 200)}</bdi></span>
            </button>
          {/each}
          {#if sentences.length}
            <select
              aria-label="Any sentence of the sources"
              onchange={({ currentTarget }) => {
                const sentence = sentences[currentTarget.selectedIndex - 1];
                if (sentence) take(sentence);
              }}
            >
              <option>Any sentence of the sources…</option>
              {#each sources as source (source)}
                <optgroup label={source.label}>
                  {#each source.sentences as sentence (sentence)}<option>{shortened(sentence.text, 120)}</option>{/each}
                </optgroup>
              {/each}
            </select>
          {/if}
        </div>
      {/if}
      <p><button type="button" class="link small" onclick={addReference}>Another answer is right too</button></p>
    </div>
    <div class="stack">
      <fieldset class="stack">
        <legend class="small">The passage that should be found</legend>
        {#each passages as passage (passage)}
          <label class="option card small">
            <input type="checkbox" value={passage} bind:group={gold} />
            <span class="stack tight">
              <span class="muted">
                {sources.find((source) => source.passage === passage)?.label ?? 'Marked before'}
              </span>
              <span class="passage"><Marked blocks={marked(passage)} /></span>
            </span>
          </label>
        {/each}
        <textarea
          dir="auto"
          rows="2"
          aria-label="Another passage"
          placeholder={passages.length ? 'Or paste it from your documents' : 'Paste it from your documents'}
          bind:value={typedPassage}></textarea>
      </fieldset>
      {#if Object.keys(columns).length}
        <details>
          <summary>Other columns to keep ({kept.length} of {Object.keys(columns).length})</summary>
          {#each Object.keys(columns) as name (name)}
            <label class="option small">
              <input type="checkbox" value={name} bind:group={kept} />
              <span>{name}: <bdi class="muted">{shortened(extraText({ extra: columns }, name), 80)}</bdi></span>
            </label>
          {/each}
        </details>
      {/if}
    </div>
  </div>
  <TaskStatus {task} />
  <div class="line apart">
    <div class="line">{@render children?.()}</div>
    <button class="button primary" aria-keyshortcuts="Control+Enter">
      {verb} <kbd aria-hidden="true">Ctrl ↵</kbd>
    </button>
  </div>
</form>

<style>
  .panes {
    --least: 22rem;
    align-items: start;
    gap: 1rem 2rem;
  }
  .start {
    justify-content: start;
    font-weight: 400;
    text-align: start;
  }
  legend {
    margin-bottom: 0.25rem;
  }
  label.card {
    padding: 0.5rem 0.75rem;
  }
  .passage {
    max-height: 9em;
    overflow: auto;
  }
</style>
