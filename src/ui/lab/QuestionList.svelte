<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { plural } from '../../analysis/wording';
  import type { LabQuestion } from '../../core/lab';
  import { addToLab, changeQuestion, removeFromLab } from '../../storage/lab';
  import { wordCover } from '../../text/wording/words';
  import type { Outcome } from '../../workers/data/lab-files';
  import { draftOf } from '../app/drafts.svelte';
  import { Task } from '../app/task.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Added from './Added.svelte';
  import { bench } from './bench.svelte';
  import Drafting from './Drafting.svelte';
  import FromTable from './FromTable.svelte';

  const task = new Task();
  const typed = draftOf('lab questions', '');
  let [shown, drafting] = $state([20, false]);
  let outcome = $state.raw<Outcome>();

  const add = (): Promise<void> =>
    task.run(async () => {
      const lines = typed.value.split('\n').map((line) => line.split('\t').map((cell) => cell.trim()));
      await addToLab(
        [],
        lines.flatMap(([question, reference]) =>
          question ? [{ question, ...(reference && { reference: [reference] }) }] : [],
        ),
      );
      typed.discard();
    });

  const edit = (key: number, change: Partial<LabQuestion>): void => void task.run(() => changeQuestion(key, change));

  /** A question that keeps under half of its words asks something else, which its gold passages may not answer. */
  const reworded = ({ question: before }: LabQuestion, question: string): Partial<LabQuestion> =>
    wordCover(before, question) < 0.5 ? { question, gold: undefined, generated: undefined } : { question };
  const withFirst = (text: string, [, ...others]: string[] = []): string[] | undefined =>
    [[text.trim(), ...others].filter(Boolean)].find(({ length }) => length);
</script>

<section class="card stack" aria-label="Questions">
  <div class="line apart">
    <h2>{bench.questions.length ? plural(bench.questions.length, 'question') : 'Questions'}</h2>
    {#if bench.questions.length}
      <Confirm title="Remove all questions" verb="Remove" onconfirm={() => removeFromLab('questions')}>
        Data sets that were made from them stay.
      </Confirm>
    {/if}
  </div>
  <textarea
    dir="auto"
    rows="2"
    aria-label="New questions"
    placeholder="Type or paste questions, one a line"
    bind:value={typed.value}></textarea>
  <div class="line">
    <button class="button" disabled={!typed.value.trim()} onclick={add}>Add these</button>
    <FromTable {task} onadded={(result) => (outcome = result)} />
    <button class="button" disabled={!bench.documents.length} onclick={() => (drafting = true)}>
      Have a model draft some
    </button>
  </div>
  <TaskStatus {task} />
  {#if outcome && !task.busy}<Added {outcome} />{/if}
  <ol class="bare stack small">
    {#each bench.questions.slice(0, shown) as [key, asked], index (key)}
      <li>
        <div class="stack tight">
          <input
            dir="auto"
            aria-label="Question {index + 1}"
            value={asked.question}
            onchange={({ currentTarget }) =>
              edit(key, reworded(asked, (currentTarget.value = currentTarget.value.trim() || asked.question)))}
          />
          <input
            class="muted"
            dir="auto"
            aria-label="Reference {index + 1}"
            placeholder="No reference answer"
            value={asked.reference?.[0] ?? ''}
            onchange={({ currentTarget }) => edit(key, { reference: withFirst(currentTarget.value, asked.reference) })}
          />
        </div>
        {#if asked.gold}<span class="pill plain" title={asked.gold.join('\n\n')}>has a gold passage</span>{/if}
        {#if asked.generated}<span class="pill warn">generated</span>{/if}
        <button
          class="button quiet"
          aria-label="Remove question {index + 1}"
          onclick={() => task.run(() => removeFromLab('questions', key))}
        >
          <X />
        </button>
      </li>
    {/each}
    {#if bench.questions.length > shown}<li>
        <button class="link" onclick={() => (shown *= 5)}>Show more</button>
      </li>{/if}
  </ol>
</section>
{#if drafting}<Drafting onclose={() => (drafting = false)} />{/if}

<style>
  ol {
    max-height: 19rem;
    overflow: auto;
  }
  li {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    padding: 0.5rem 4px 0;
    border-top: 1px solid var(--line);
  }
  li div {
    flex: 1;
    gap: 0;
  }
  li input {
    min-height: 1.75rem;
    padding-block: 0;
    border-color: transparent;
    text-overflow: ellipsis;
  }
  li input:hover {
    border-color: var(--edge);
  }
</style>
