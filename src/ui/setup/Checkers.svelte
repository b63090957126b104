<script lang="ts">
  import { portsNeeded } from '../../evaluation/plan';
  import EmbedderPicker from '../models/EmbedderPicker.svelte';
  import JudgePicker from '../models/JudgePicker.svelte';
  import CheckerPicker from './CheckerPicker.svelte';
  import type { Plan } from './plan.svelte';

  const { plan }: { plan: Plan } = $props();
  const CHECKERS = [
    ['quick', 'Quick', 'Small trained models that run on any laptop.'],
    [
      'second',
      'Second opinion',
      'Quick, with a judge for the claims in doubt. Not advised: with the one judge measured, it did worse than Quick.',
    ],
    ['judge', 'Judge', 'A larger AI model, called the judge, checks every fact. Needs a graphics device.'],
  ] as const;
</script>

<fieldset class="stack">
  <legend><h2>How should it check?</h2></legend>
  <div class="grid">
    {#each CHECKERS as [value, title, text] (value)}
      <label class="option card">
        <input type="radio" name="checker" {value} bind:group={plan.checker} />
        <span class="stack tight"><strong>{title}</strong><span class="muted small">{text}</span></span>
      </label>
    {/each}
  </div>
  {#if plan.setup.checker}
    <CheckerPicker
      picked={plan.picked}
      suited={plan.suited}
      dataset={plan.dataset}
      onchoose={(name) => (plan.picked = name)}
    />
  {/if}
  {#if portsNeeded(plan.setup).includes('judge')}
    <div class="card stack">
      <JudgePicker />
      <details>
        <summary>How the judge is asked</summary>
        <div class="stack">
          <label class="option">
            <input type="checkbox" bind:checked={plan.method.feedbackFirst} /> Write rubric feedback before grading (slower)
          </label>
          <label class="option">
            <input type="checkbox" bind:checked={plan.method.rewordQuestion} /> Score relevance by rewording the question
          </label>
          <label class="option">
            <input type="checkbox" bind:checked={plan.method.allowFailedJudge} /> Score even if the judge fails its check
          </label>
          <label class="option">
            <input
              type="checkbox"
              checked={plan.method.judgeFormat === 'prometheus'}
              onchange={({ currentTarget }) =>
                (plan.method.judgeFormat = currentTarget.checked ? 'prometheus' : 'chat')}
            />
            This judge is Prometheus 2, and needs its own format
          </label>
          <a href="#/judge-check">Test this judge on known answers</a>
        </div>
      </details>
    </div>
  {/if}
  <div class="line"><EmbedderPicker bind:value={plan.embedder} /></div>
</fieldset>

<style>
  .grid {
    --least: 12rem;
  }
</style>
