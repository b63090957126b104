<script lang="ts">
  import { plural } from '../../analysis/wording';
  import type { LabQuestion } from '../../core/lab';
  import { addToLab, changeQuestion, removeFromLab } from '../../storage/lab';
  import type { Outcome } from '../../workers/data/lab-files';
  import { draftOf } from '../app/drafts.svelte';
  import { Task } from '../app/task.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Added from './Added.svelte';
  import { bench } from './bench.svelte';
  import Drafting from './Drafting.svelte';
  import FromTable from './FromTable.svelte';
  import Question from './Question.svelte';

  const task = new Task();
  const typed = draftOf('lab questions', '');
  let [shown, drafting] = $state([20, false]);
  let outcome = $state.raw<Outcome>();
  const inDoubt = $derived(bench.questions.filter(([, { isGoldInDoubt }]) => isGoldInDoubt).length);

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
  {#if inDoubt}<p class="toned warn small">
      {plural(inDoubt, 'question')} below {inDoubt > 1 ? 'wait' : 'waits'} for you to keep or drop a passage.
    </p>{/if}
  <ol class="bare stack small">
    {#each bench.questions.slice(0, shown) as [key, asked], index (key)}
      <Question
        {asked}
        number={index + 1}
        onedit={(change) => edit(key, change)}
        onremove={() => task.run(() => removeFromLab('questions', key))}
      />
    {/each}
    {#if bench.questions.length > shown}<li>
        <button class="link" onclick={() => (shown *= 5)}>Show more</button>
      </li>{/if}
  </ol>
</section>
{#if drafting}<Drafting onclose={() => (drafting = false)} />{/if}

<style>
  ol {
    max-height: 28rem;
    overflow: auto;
  }
</style>
