<script lang="ts">
  import { byAgeOfAnswers } from '../../analysis/compare';
  import { dayAndTime } from '../../analysis/wording';
  import type { Run } from '../../core/run';
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import Meter from '../widgets/Meter.svelte';
  import Comparison from './Comparison.svelte';
  import { sideOf } from './sides';

  const ids = $derived(route.query.runs ?? '');
  const runs = $derived(ids.split(',').flatMap((id) => library.run(id) ?? []));

  const choose = (chosen: Run[]): void => route.go(route.with({ runs: chosen.map(({ id }) => id).join() }));
  const offered = $derived(library.runs.filter(({ handout }) => !handout).toReversed());
  const dated = (run: Run) => ({ run, broughtAt: library.dataset(run.datasetId)?.createdAt });
  const oldestFirst = (some: Run[]): Run[] => some.toSorted((a, b) => byAgeOfAnswers(dated(a), dated(b)));
</script>

<div class="stack page">
  <div class="stack">
    <h1>Compare runs</h1>
    <fieldset class="line">
      <legend class="muted">
        {offered.length > 1
          ? 'Choose two or more. The others are set against the oldest.'
          : 'It takes two runs. Evaluate another version of your answers, then come back.'}
      </legend>
      {#each offered as run (run.id)}
        <label class="option card">
          <input
            type="checkbox"
            checked={runs.includes(run)}
            onchange={({ currentTarget }) =>
              choose(currentTarget.checked ? oldestFirst([...runs, run]) : runs.filter((one) => one !== run))}
          />
          <span>
            <bdi>{run.name}</bdi> <span class="muted small">{dayAndTime(run.createdAt)}</span>
            {#if run === runs[0]}<span class="pill info">before</span>{/if}
          </span>
        </label>
      {/each}
      {#if runs.length === 2}<button class="button quiet" onclick={() => choose(runs.toReversed())}>Swap</button>{/if}
    </fieldset>
  </div>
  {#await Promise.all(runs.map(sideOf))}
    <Meter label="Opening the runs" />
  {:then [base, ...others]}
    {#each others as other (other.run.id)}{#if base}<Comparison {base} {other} />{/if}{/each}
  {/await}
</div>

<style>
  label.card {
    padding: 0.5rem 0.9rem;
  }
</style>
