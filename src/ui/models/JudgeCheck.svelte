<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { figure, percent, span } from '../../analysis/wording';
  import type { Mode } from '../../core/score';
  import { CHECK_ANSWERS, type CheckResult, rightCount, isRightOn } from '../../evaluation/judge-check';
  import { chooseMetrics } from '../../evaluation/plan';
  import { wilson } from '../../stats/intervals';
  import { evaluation } from '../app/evaluation.svelte';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import GoButton from './GoButton.svelte';
  import JudgePicker from './JudgePicker.svelte';
  import { plain } from '../../text/structure/plain';

  const NAMES = { quick: 'Quick mode', judge: 'The judge' };
  const task = new Task();
  const setup = $derived({
    metrics: (['quick', 'judge'] as const).flatMap((mode) => chooseMetrics(['grounded'], () => mode)),
    rubrics: [],
    method: {},
    embedder: '',
    checker: 'standard' as const,
    judge: models.judge,
  });
  let results = $state.raw<(CheckResult & { mode: Mode })[]>([]);

  const [quick, judge] = $derived(results.map(rightCount));

  const check = (): Promise<void> =>
    task.run(async (doing) => {
      results = [];
      await models.ensure(setup, doing);
      for (const mode of ['quick', 'judge'] as const) {
        const result = await evaluation.ask('check', { mode, setup }, doing);
        results = [...results, { ...result, mode }];
      }
    });
</script>

<div class="stack page narrow">
  <div class="stack">
    <h1>Test a judge</h1>
    <p class="lead">
      The judge and quick mode each decide {CHECK_ANSWERS.length} answers of the kind that assistants write, on this device.
      The answers are fictional and model-labelled. That is enough to reveal a broken or slow judge, and too few to rank good
      ones.
    </p>
  </div>
  <div class="card stack">
    <JudgePicker />
    <p><GoButton {setup} verb="Run the check" disabled={task.busy} onclick={check} /></p>
    <TaskStatus {task} />
  </div>
  {#if results.length}
    {#if quick !== undefined && judge !== undefined}
      <Notice tone={judge < quick ? 'warn' : 'info'}>
        {#if judge < quick}<strong>This judge did worse than quick mode on this device.</strong> Use quick mode to check claims,
          and do not ask this judge for a second opinion.
        {:else}This judge did {judge > quick ? 'better than' : 'as well as'} quick mode on these answers.{/if}
      </Notice>
    {/if}
    <div class="grid">
      {#each results as result (result.mode)}
        {const right = $derived(rightCount(result))}
        <section class="card stack tight" aria-label={NAMES[result.mode]}>
          <p class="label">{NAMES[result.mode]}</p>
          <h2>Agrees on {right} of {CHECK_ANSWERS.length}</h2>
          <p>
            95% range {span(wilson(right, CHECK_ANSWERS.length), percent)}; {figure(
              CHECK_ANSWERS.length / result.seconds,
            )} answers a second
          </p>
          <p class="muted small">{result.model}</p>
          {#if result.warning}<Notice tone="warn">{result.warning}</Notice>{/if}
        </section>
      {/each}
    </div>
    <div class="card flush">
      <table class="small">
        <thead>
          <tr>
            <th>Answer and source</th><th>Label</th>{#each results as { mode } (mode)}<th>{NAMES[mode]}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each CHECK_ANSWERS as { source, answer, supported }, index (answer)}
            <tr>
              <td>
                {plain(answer)}
                <p class="muted">{source}</p>
              </td>
              <td>{supported ? 'supported' : 'not'}</td>
              {#each results as result (result.mode)}
                <td class="figure toned {isRightOn(result, index) ? 'good' : 'bad'}">
                  {#if isRightOn(result, index)}<Check aria-label="agrees" />{:else}<X aria-label="disagrees" />{/if}
                  {figure(result.probabilities[index])}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
</div>
