<script lang="ts">
  import { GROUP_NAMES } from '../../core/metric';
  import type { Plan } from './plan.svelte';

  const MOST_IDS = 4;
  const { plan }: { plan: Plan } = $props();
</script>

<fieldset class="stack">
  <legend class="unseen">What to find out</legend>
  <div class="grid goals">
    {#each plan.goals as goal (goal.title)}
      {const ids = $derived(plan.offered(goal))}
      {const [lack] = $derived(
        plan.metrics
          .filter(({ id }) => goal.metrics.includes(id) && id !== 'rubric')
          .map((metric) => plan.lacks(metric)),
      )}
      <label class="option card">
        <input
          type="checkbox"
          disabled={!ids.length}
          checked={ids.some((id) => plan.ids.includes(id))}
          onchange={({ currentTarget }) => plan.toggle(ids, currentTarget.checked)}
        />
        <span class="stack tight">
          <strong>{goal.title}</strong><span class="muted small">
            {ids.length ? goal.text : `The file has no ${lack}.`}
          </span>
          {#if ids.length && ids.length <= MOST_IDS}<span class="muted small"><code>{ids.join(', ')}</code></span>{/if}
        </span>
      </label>
    {/each}
  </div>
  <details>
    <summary>All metrics ({plan.setup.metrics.length} chosen)</summary>
    <div class="card groups">
      {#each Object.entries(GROUP_NAMES) as [group, name] (group)}
        <fieldset class="stack">
          <legend class="label">{name}</legend>
          {#each plan.metrics.filter((metric) => metric.group === group) as metric (metric.id)}
            {const lack = $derived(plan.lacks(metric))}
            <label class="option">
              <input
                type="checkbox"
                value={metric.id}
                disabled={!!lack}
                checked={plan.ids.includes(metric.id)}
                onchange={({ currentTarget }) => plan.toggle([metric.id], currentTarget.checked)}
              />
              <span>
                {metric.about.title} <code class="muted small">{metric.id}</code>
                {#if !metric.uses.quick}<span class="pill plain">judge</span>
                {:else if metric.about.weakerInQuick && plan.checker !== 'judge'}<span
                    class="pill plain"
                    title={metric.about.weakerInQuick}
                  >
                    weaker in quick mode
                  </span>{/if}
                <span class="muted small asks">{lack ? `The file has no ${lack}.` : metric.about.asks}</span>
              </span>
            </label>
          {/each}
          {#if group === 'rubric'}<a href="#/rubrics">Write a rubric</a>{/if}
        </fieldset>
      {/each}
    </div>
  </details>
</fieldset>

<style>
  .goals {
    --least: 17rem;
  }
  .groups {
    columns: 20rem;
    column-gap: 2rem;
  }
  .groups fieldset {
    margin-bottom: 1.5rem;
    break-inside: avoid;
  }
  .asks {
    display: block;
  }
</style>
