<script lang="ts">
  import { untrack } from 'svelte';
  import type { Dataset } from '../../core/run';
  import { rulesToCheck, sampleOf, type TestSet } from '../../core/test-set';
  import { metricOf } from '../../evaluation/plan';
  import { library } from '../app/library.svelte';
  import { models } from '../app/models.svelte';
  import ChooseDocuments from '../lab/ChooseDocuments.svelte';
  import GoButton from '../models/GoButton.svelte';
  import Checkers from '../setup/Checkers.svelte';
  import Goals from '../setup/Goals.svelte';
  import { Plan } from '../setup/plan.svelte';
  import Tries from '../setup/Tries.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { followLastRun, withSettingsOf } from './test-plan';
  import { lastRunOf, startTest, testing } from './testing';

  const { set, expected }: { set: TestSet; expected: Dataset } = $props();
  const [plan, last] = untrack(() => [new Plan(expected), lastRunOf(set.id)]);
  if (last) followLastRun(plan, last);
  const needed = untrack(() => rulesToCheck(set.cases.map(sampleOf)));
  const lacking = needed.filter((id) => !plan.rulesGoal.metrics.includes(id));
  plan.toggle(plan.offered({ metrics: needed }), true);
  const setup = $derived(withSettingsOf(plan.setup, last));
  let tries = $state(library.dataset(last?.datasetId)?.asked?.tries ?? 1);
  const assistant = $derived(models.server?.assistant);
</script>

<div class="line apart">
  <p class="words">
    {#if assistant}
      The questions go to <strong>{assistant.url}</strong>. The answers are evaluated{last
        ? ', and compared with the last run'
        : ''}.
    {:else}
      To have your assistant answer these, start Chambers with its address:
      <code>npm start -- --assistant-url http://127.0.0.1:8000/v1</code>
    {/if}
  </p>
  {#if assistant}<Tries bind:tries />{/if}
  <GoButton
    {setup}
    verb={last ? 'Ask, evaluate and compare' : 'Ask and evaluate'}
    look="primary large"
    disabled={!assistant || testing.busy || !setup.metrics.length}
    onclick={() => startTest(set.id, set.name, $state.snapshot(setup) as typeof setup, tries)}
  />
</div>
<TaskStatus task={testing} />
{#if lacking.length}
  <Notice tone="warn">
    Some cases were added for rules that this browser lacks: <bdi>{lacking.join(', ')}</bdi>. To check them, write or
    import them under <a href="#/rules">Rules</a>.
  </Notice>
{/if}
{#if assistant}
  <details>
    <summary>Checks: {setup.metrics.map(({ id }) => metricOf(setup, id).about.title).join(', ') || 'none'}</summary>
    <div class="stack page"><Goals {plan} /><ChooseDocuments bind:chosen={plan.documents} /><Checkers {plan} /></div>
  </details>
{/if}

<style>
  .words {
    flex: 1 1 20rem;
  }
</style>
