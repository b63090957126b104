<script lang="ts">
  import { evidenceOf, type Span } from '../../core/evidence';
  import type { Metric } from '../../core/metric';
  import type { Run } from '../../core/run';
  import type { Score } from '../../core/score';
  import { SERVER_JUDGE } from '../../models/server-api';
  import { evaluation } from '../app/evaluation.svelte';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const {
    run,
    row,
    metric,
    score,
    claim,
  }: { run: Run; row: number; metric: Metric; score: Score | undefined; claim?: Span } = $props();
  const task = new Task();
  /** Text goes to a server only in a run that chose it. */
  const judge = $derived(run.setup.judge ?? (models.judge === SERVER_JUDGE ? undefined : models.judge));
  const isAtHand = $derived(
    judge === SERVER_JUDGE ? !!models.server?.judgeServer : !!judge && models.has(judge) && models.gpu?.usable,
  );
  const isUnexplained = $derived(
    score?.status === 'scored' &&
      !evidenceOf(score.evidence, 'feedback').some((feedback) => feedback.claim?.start === claim?.start),
  );
</script>

{#if metric.explain && judge && isAtHand && isUnexplained}
  <p>
    <button
      class="link small"
      disabled={task.busy}
      onclick={() =>
        task.run((doing) => evaluation.ask('explain', { runId: run.id, row, metric: metric.id, claim, judge }, doing))}
    >
      Ask the judge why
    </button>
  </p>
  <TaskStatus {task} />
{/if}
