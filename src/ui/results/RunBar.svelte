<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import { untrack } from 'svelte';
  import { count, duration, plural, shortened } from '../../analysis/wording';
  import { NO_ANSWER } from '../../core/assistant';
  import { best, grouped } from '../../core/lists';
  import { newRun } from '../../evaluation/new-run';
  import { isPlugin } from '../../metrics';
  import { widenRun } from '../../storage/runs';
  import { evaluation } from '../app/evaluation.svelte';
  import { jobs } from '../app/jobs.svelte';
  import { library } from '../app/library.svelte';
  import GoButton from '../models/GoButton.svelte';
  import { unansweredIn } from '../setup/asking';
  import Unanswered from '../setup/Unanswered.svelte';
  import { onFirstClick } from '../widgets/clicks';
  import Meter from '../widgets/Meter.svelte';
  import Notice from '../widgets/Notice.svelte';
  import type { Results } from './results.svelte';

  const { results }: { results: Results } = $props();
  const { run, done, dataset } = $derived(results);
  const here = $derived(evaluation.isOn(run.id));
  const stage = $derived(here ? evaluation.task.progress?.stage : undefined);
  const ending = $derived(
    evaluation.stoppingId === run.id ? 'Stopping' : here && evaluation.pausing ? 'Pausing' : undefined,
  );
  const fault = $derived((evaluation.runId === run.id && evaluation.task.error) || run.fault);
  const displaced = $derived(evaluation.runId === run.id ? library.run(evaluation.displacedId) : undefined);
  const wasLeftUnanswered = $derived(unansweredIn(dataset) > 0);
  /** The failures of scoring itself. No retry can score a row whose answer never came. */
  const failures = $derived(
    results.rows.flatMap((briefs, row) =>
      wasLeftUnanswered && results.previews[row]?.answer === undefined
        ? []
        : Object.entries(briefs).flatMap(([id, brief]) => (brief.status === 'failed' ? [{ id, ...brief }] : [])),
    ),
  );
  const failed = $derived(failures.length);
  const canRetry = $derived(
    failures.some(({ id, detail }) => !isPlugin(run.setup, id) && !detail.startsWith(NO_ANSWER)),
  );
  const whyFailed = $derived.by(() => {
    const causes = [...grouped(failures, ({ detail }) => detail)];
    const [detail = ''] = causes.length ? best(causes, ([, some]) => some.length) : [];
    return `${plural(failed, 'score')} could not be computed. ${causes.length > 1 ? 'Most often: ' : ''}${shortened(detail, 300)}`;
  });
  const progress = $derived(`${count(done)} of ${plural(run.size, 'row')}`);

  const isScoring = $derived(here && evaluation.task.progress?.isScoring);
  const began = $derived(isScoring ? { time: Date.now(), done: untrack(() => done) } : undefined);
  const secondsLeft = $derived(
    began && done > began.done + 1
      ? ((Date.now() - began.time) / 1000 / (done - began.done)) * (run.size - done)
      : undefined,
  );

  const awaited = $derived(here ? evaluation.task.progress?.job : undefined);
  $effect(() => jobs.watch(awaited));

  async function scoreTheRest(): Promise<void> {
    const nameAt = (size: number): string => newRun(dataset, run.setup, size).name;
    // A name that the user gave stays.
    const isTrialsName = [run.name, run.name.replace(/ \(\d+\)$/, '')].includes(nameAt(run.size));
    await widenRun(run.id, dataset.rowCount, isTrialsName ? nameAt(dataset.rowCount) : undefined);
    await evaluation.start(run);
  }
</script>

{#snippet stopped(tone: 'bad' | 'warn' | 'info', text: string, verb: string, onclick: () => unknown)}
  <Notice {tone}>{text}{#snippet action()}<GoButton setup={run.setup} {verb} {onclick} />{/snippet}</Notice>
{/snippet}

{#if here || library.stateOf(run) === 'running'}
  <section class="card stack" aria-label="Progress of the run">
    <div class="line apart">
      <p>
        <strong>{ending ?? stage ?? 'Running in another tab'}</strong>
        <span class="muted">· {progress}{secondsLeft ? ` · about ${duration(secondsLeft)} left` : ''}</span>
      </p>
      {#if here}
        <div class="line">
          <button class="button" disabled={ending !== undefined} onclick={onFirstClick(() => evaluation.pause())}>
            <Pause /> Pause
          </button>
          <button class="button quiet" onclick={onFirstClick(() => evaluation.stop('cancelled'))}>Cancel</button>
        </div>
      {/if}
    </div>
    <Meter label="Rows scored" share={!stage || began ? done / run.size : evaluation.task.progress?.share} />
  </section>
{:else if evaluation.nextRunId === run.id}
  <Notice tone="info">This run will start as soon as the other one has paused.</Notice>
{:else if fault}
  {@render stopped('bad', `The run stopped at ${progress}. ${fault}`, 'Continue', () => evaluation.start(run))}
{:else if run.state !== 'finished'}
  {@render stopped(
    'warn',
    `This run was ${library.stateOf(run)} at ${progress}. What was finished is saved.`,
    'Continue',
    () => evaluation.start(run),
  )}
{:else if failed && !canRetry}
  <Notice tone="warn">{whyFailed}</Notice>
{:else if failed}
  {@render stopped('warn', whyFailed, 'Retry', () => evaluation.start(run, true))}
{:else if run.size < dataset.rowCount}
  {@render stopped(
    'info',
    `This is a trial of ${count(run.size)} random rows out of ${count(dataset.rowCount)}.`,
    'Score the rest',
    scoreTheRest,
  )}
{/if}
{#if displaced?.state === 'paused'}
  <Notice>
    <a href="#/run/{displaced.id}"><bdi>{displaced.name}</bdi></a> was paused, so that this run can use the models. Open it
    to continue.
  </Notice>
{/if}
{#if wasLeftUnanswered}<Unanswered {dataset} />{/if}
