<script lang="ts">
  import { untrack } from 'svelte';
  import type { Side } from '../../analysis/compare';
  import { dayAndTime } from '../../analysis/wording';
  import { inTurn } from '../../core/lists';
  import type { Run } from '../../core/run';
  import type { Comparison as Found } from '../../export/report/comparison';
  import { dataWork } from '../app/data-work';
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import { Task, type Doing } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import Comparison from './Comparison.svelte';
  import { sideOf } from './sides';

  const ids = $derived(route.query.runs ?? '');
  const runs = $derived(ids.split(',').flatMap((id) => library.run(id) ?? []));

  const choose = (chosen: Run[]): void => route.go(route.with({ runs: chosen.map(({ id }) => id).join() }));
  const offered = $derived(library.runs.filter(({ handout }) => !handout).toReversed());

  /** With many runs, the list would push the decision off the screen. */
  const FEW_RUNS = 4;
  let showsAll = $state(untrack(() => runs.length < 2));
  const listed = $derived(showsAll || runs.length < 2 || offered.length <= FEW_RUNS ? offered : runs);

  const task = new Task();
  const key = $derived(JSON.stringify(runs));
  let compared = $state.raw<{ sides: [Side, Side]; found: Found }[]>([]);

  async function compare(doing: Doing): Promise<void> {
    const [base, ...others] = await Promise.all(runs.map(sideOf));
    if (!base) return;
    const all = await inTurn(others, async (other) => ({
      sides: [base, other] as [Side, Side],
      found: await dataWork('comparison', [base.run.id, other.run.id], doing),
    }));
    if (!doing.signal.aborted) compared = all;
  }

  $effect(() => {
    void key;
    compared = [];
    untrack(() => runs.length > 1 && task.run(compare, 'Comparing the runs'));
    return () => task.cancel();
  });
</script>

<div class="stack page">
  <div class="stack" inert={Boolean(route.query.slide && compared.length)}>
    <h1>Compare runs</h1>
    <fieldset class="line">
      <legend class="muted">
        {offered.length > 1
          ? 'Choose two or more. The others are set against the oldest.'
          : 'It takes two runs. Evaluate another version of your answers, then come back.'}
      </legend>
      {#each listed as run (run.id)}
        <label class="option card">
          <input
            type="checkbox"
            checked={runs.includes(run)}
            onchange={({ currentTarget }) =>
              choose(currentTarget.checked ? library.oldestFirst([...runs, run]) : runs.filter((one) => one !== run))}
          />
          <span>
            <bdi>{run.name}</bdi> <span class="muted small">{dayAndTime(run.createdAt)}</span>
            {#if run === runs[0]}<span class="pill info">before</span>{/if}
          </span>
        </label>
      {/each}
      {#if runs.length === 2}<button class="button quiet" onclick={() => choose(runs.toReversed())}>Swap</button>{/if}
      {#if listed !== offered}<button class="button quiet" onclick={() => (showsAll = true)}>Other runs</button>{/if}
    </fieldset>
  </div>
  <TaskStatus {task} />
  {#each compared as { sides, found } (sides[1])}<Comparison {sides} {found} />{/each}
</div>

<style>
  fieldset {
    max-height: 12rem;
    padding: 2px;
    overflow: auto;
  }
  label.card {
    padding: 0.5rem 0.9rem;
  }
</style>
