<script lang="ts">
  import { untrack } from 'svelte';
  import { bytes, duration, plural } from '../../analysis/wording';
  import type { Dataset } from '../../core/run';
  import { newRun } from '../../evaluation/new-run';
  import { metricOf } from '../../evaluation/plan';
  import { warningsFor } from '../../evaluation/warnings';
  import { saveRun } from '../../storage/runs';
  import { evaluation } from '../app/evaluation.svelte';
  import { library } from '../app/library.svelte';
  import { toDownloadFor } from '../app/missing-models';
  import { models } from '../app/models.svelte';
  import { route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import ChooseDocuments from '../lab/ChooseDocuments.svelte';
  import GoButton from '../models/GoButton.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Steps from '../widgets/Steps.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Ask from './Ask.svelte';
  import Checkers from './Checkers.svelte';
  import Goals from './Goals.svelte';
  import Sampling from './Sampling.svelte';
  import { planFor } from './kept-plans.svelte';
  import { estimateTime } from '../../evaluation/estimate';
  import { deviceSpeeds } from '../app/device-speeds';

  /** A smaller data set is not worth sampling. */
  const FEW_ROWS = 40;
  const { dataset }: { dataset: Dataset } = $props();
  const [plan, task] = [untrack(() => planFor(dataset)), new Task()];
  const { setup } = $derived(plan);
  const toFetch = $derived(toDownloadFor(setup, models));
  let sample = $state.raw<number[] | null>();
  const rows = $derived(sample?.length ?? dataset.rowCount);

  const estimate = $derived(estimateTime(setup, dataset, rows, deviceSpeeds()));

  const begin = (): Promise<void> =>
    task.run(async (doing) => {
      const [run, screen] = [newRun(dataset, setup, rows), route.path];
      if (sample && rows < dataset.rowCount) run.sample = sample;
      await models.ensure(run.setup, doing);
      await saveRun(run);
      await library.refresh();
      void evaluation.start(run);
      if (route.path === screen) route.go(`#/run/${run.id}`);
    });
</script>

<div class="stack page">
  <div class="stack">
    <Steps at={2} />
    <h1>What do you want to find out?</h1>
    <p class="lead">
      “<bdi>{dataset.name}</bdi>” has {plural(dataset.rowCount, 'row')}. The checks that fit its columns are ticked.
    </p>
    <Ask {dataset} />
  </div>
  <div class="layout">
    <div class="stack page">
      <Goals {plan} />{#if dataset.filled.question && dataset.filled.contexts}<ChooseDocuments
          bind:chosen={plan.documents}
        />{/if}<Checkers {plan} />
    </div>
    <section class="card stack" aria-label="This run">
      <h2>This run</h2>
      <p title={setup.metrics.map(({ id }) => id).join(', ')}>
        {setup.metrics.map(({ id }) => metricOf(setup, id).about.title).join(', ') || 'Choose at least one metric.'}
      </p>
      <dl class="stack tight small">
        <div class="line apart">
          <dt class="muted">{estimate.isMeasured ? 'Time, by this device’s speed' : 'Time, at a first guess'}</dt>
          <dd>{duration(estimate.seconds)}</dd>
        </div>
        {#each toFetch as { id, title, bytes: size } (id)}
          <div class="line apart">
            <dt class="muted">{title}</dt>
            <dd>{size ? `${bytes(size)}, once` : 'once'}</dd>
          </div>
        {:else}
          <div class="line apart">
            <dt class="muted">To download</dt>
            <dd>Nothing</dd>
          </div>
        {/each}
      </dl>
      {#if dataset.rowCount > FEW_ROWS}<Sampling {dataset} bind:rows={sample} />{/if}
      {#each warningsFor(dataset, setup) as warning (warning)}<div class="small">
          <Notice tone="warn">{warning}</Notice>
        </div>{/each}
      <GoButton
        {setup}
        verb="Evaluate"
        look="primary large"
        disabled={task.busy || !setup.metrics.length || sample === null}
        onclick={begin}
      />
      <TaskStatus {task} />
    </section>
  </div>
</div>

<style>
  .layout {
    display: grid;
    align-items: start;
    gap: 1.75rem;
  }
  @media (min-width: 60rem) {
    .layout {
      grid-template-columns: 1fr 21rem;
    }
    section {
      position: sticky;
      top: 1rem;
    }
  }
</style>
