<script lang="ts">
  import { plural } from '../../analysis/wording';
  import { evaluation } from '../app/evaluation.svelte';
  import GoButton from '../models/GoButton.svelte';
  import JudgePicker from '../models/JudgePicker.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { bench } from './bench.svelte';
  import { drafting, draftQuestions } from './lab-jobs';

  const { onclose }: { onclose: () => void } = $props();

  const setup = $derived(bench.needing({ embeds: false, writes: true }));
  let wanted = $state(10);
  let drafted = $state<number>();

  async function draft(): Promise<void> {
    drafted = await draftQuestions({ total: bench.questions.length + wanted, setup });
  }
</script>

<Dialog title="Draft questions" {onclose}>
  <p class="muted">
    The model writes a question and a reference for passages picked at random. They are marked as generated. Read and
    edit them: they borrow the passage’s words, so retrieval finds them more easily than real ones.
  </p>
  <JudgePicker legend="Model" />
  <div class="line">
    <select aria-label="How many" bind:value={wanted}>
      {#each [3, 10, 30, 100] as amount (amount)}<option value={amount}>{amount} questions</option>{/each}
    </select>
    <GoButton {setup} verb="Draft them" disabled={drafting.busy || evaluation.task.busy} onclick={draft} />
  </div>
  <TaskStatus task={drafting} />
  {#if drafted !== undefined && !drafting.busy}
    <Notice tone={drafted < wanted ? 'warn' : 'good'}>
      Drafted {plural(drafted, 'question')}.{drafted < wanted
        ? ' The passages ran out, or the model’s other replies were unusable.'
        : ''}
    </Notice>
  {/if}
</Dialog>
