<script lang="ts">
  import { untrack } from 'svelte';
  import type { OptionSpec } from '../../core/metric';
  import type { MetricChoice, Run } from '../../core/run';
  import { defaultOptions, metricOf } from '../../evaluation/plan';
  import { dataWork } from '../app/data-work';
  import { Task } from '../app/task.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const { run, onclose }: { run: Run; onclose: () => void } = $props();
  const task = new Task();
  const opened = untrack(() => run.setup.metrics);
  let choices = $state(structuredClone(opened));

  function specsOf({ id }: MetricChoice): [string, Omit<OptionSpec, 'value'>][] {
    const { scale, options = {} } = metricOf(run.setup, id);
    return [
      ['threshold', { ...scale, label: scale.better === 'lower' ? 'Pass mark: at most' : 'Pass mark: at least' }],
      ...Object.entries(options),
    ];
  }

  async function apply(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    // Only what was changed here is sent, so that another tab's change to the rest stays.
    const changes = choices.map(({ id, options }, index) => {
      const changed = Object.entries(options).filter(([name, value]) => value !== opened[index]?.options[name]);
      return [id, Object.fromEntries(changed)] as const;
    });
    const input = { runId: run.id, options: Object.fromEntries(changes) };
    await task.run((doing) => dataWork('rescore', input, doing).then(onclose), 'Recomputing');
  }
</script>

<Dialog title="Thresholds and targets" {onclose}>
  <p class="muted">
    A row is flagged when its score misses the pass mark. The target is for the average of all rows; where none is
    shown, it is the pass mark. “Recompute” applies your changes without running the models again.
  </p>
  <form class="stack" onsubmit={apply}>
    {#each choices as choice (choice.id)}
      <fieldset>
        <legend>{metricOf(run.setup, choice.id).about.title} <code class="muted small">{choice.id}</code></legend>
        {#each specsOf(choice) as [name, { label, min, max, isSwitch }] (name)}
          <label class="line apart">
            {label}
            {#if isSwitch}
              <input
                type="checkbox"
                bind:checked={() => choice.options[name] === 1, (on) => (choice.options[name] = Number(on))}
              />
            {:else}
              <input type="number" required step="any" {min} {max} bind:value={choice.options[name]} />
            {/if}
          </label>
        {/each}
      </fieldset>
    {/each}
    <TaskStatus {task} />
    <div class="line">
      <button class="button primary" disabled={task.busy}>Recompute</button>
      <button
        type="button"
        class="button quiet"
        onclick={() =>
          (choices = choices.map((choice) => ({ ...choice, options: defaultOptions(metricOf(run.setup, choice.id)) })))}
      >
        Fill in the defaults
      </button>
    </div>
  </form>
</Dialog>

<style>
  fieldset {
    padding-bottom: 0.6rem;
    border-bottom: 1px solid var(--line);
  }
  legend {
    margin: 0;
  }
  label {
    min-height: 2.5rem;
  }
</style>
