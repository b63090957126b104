<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { figure, percent, span } from '../../analysis/words';
  import { at } from '../../core/lists';
  import type { Mode } from '../../core/score';
  import { CHECK_CLAIMS, type CheckResult } from '../../evaluation/judge-check';
  import { chooseMetrics } from '../../evaluation/plan';
  import { wilson } from '../../stats/intervals';
  import { evaluation } from '../app/evaluation.svelte';
  import { models } from '../app/models.svelte';
  import { Task } from '../app/task.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import GoButton from './GoButton.svelte';
  import JudgePicker from './JudgePicker.svelte';

  const NAMES = { quick: 'Quick mode', judge: 'The judge' };
  const task = new Task();
  const setup = $derived({
    metrics: (['quick', 'judge'] as const).flatMap((mode) => chooseMetrics(['grounded'], () => mode)),
    rubrics: [],
    method: {},
    embedder: '',
    checker: models.checkerFor('standard'),
    judge: models.judge,
  });
  let results = $state.raw<(CheckResult & { mode: Mode })[]>([]);

  const agrees = ({ probabilities }: CheckResult, index: number): boolean =>
    at(probabilities, index) >= 0.5 === at(CHECK_CLAIMS, index).supported;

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
    <h1>Check this judge</h1>
    <p class="lead">
      The judge and quick mode each decide {CHECK_CLAIMS.length} short claims on this device. The claims are fictional and
      model-labelled, and so few can show a broken or slow judge but cannot rank good ones.
    </p>
  </div>
  <div class="card stack">
    <JudgePicker />
    <p><GoButton {setup} verb="Run the check" disabled={task.busy} onclick={check} /></p>
    <TaskStatus {task} />
  </div>
  {#if results.length}
    <div class="grid">
      {#each results as result (result.mode)}
        {const right = $derived(CHECK_CLAIMS.filter((_, index) => agrees(result, index)).length)}
        <section class="card stack tight" aria-label={NAMES[result.mode]}>
          <p class="label">{NAMES[result.mode]}</p>
          <h2>Agrees on {right} of {CHECK_CLAIMS.length}</h2>
          <p>
            95% range {span(wilson(right, CHECK_CLAIMS.length), percent)}; {figure(
              CHECK_CLAIMS.length / result.seconds,
            )} claims a second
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
            <th>Claim and source</th><th>Label</th>{#each results as { mode } (mode)}<th>{NAMES[mode]}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each CHECK_CLAIMS as { source, claim, supported }, index (claim)}
            <tr>
              <td>
                {claim}
                <p class="muted">{source}</p>
              </td>
              <td>{supported ? 'supported' : 'not'}</td>
              {#each results as result (result.mode)}
                <td class="figure toned {agrees(result, index) ? 'good' : 'bad'}">
                  {#if agrees(result, index)}<Check aria-label="agrees" />{:else}<X aria-label="disagrees" />{/if}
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
