<script lang="ts">
  import { marked } from '../../analysis/marks';
  import { count, plural } from '../../analysis/wording';
  import { ruleId } from '../../core/rules';
  import type { Trial } from '../../workers/data/rule-trial';
  import Marked from '../row/Marked.svelte';

  const { trial }: { trial: Trial } = $props();
  const { rule, applied, broken, examples, warnings } = $derived(trial);
</script>

<article class="card stack" aria-label={ruleId(rule)}>
  <div class="line apart">
    <h2><bdi>{rule.title ?? rule.id}</bdi></h2>
    {#if applied && (broken || !rule.never_means)}
      <span class="pill {broken ? 'bad' : 'good'}">Broken by {count(broken)} of {plural(applied, 'row')}</span>
    {:else}
      <span class="pill plain">{applied ? 'Needs a run' : 'Applies to no row here'}</span>
    {/if}
  </div>
  {#each warnings as warning (warning)}<p class="toned warn small">{warning}</p>{/each}
  {#if rule.never_means}<p class="muted small">
      Other words for a statement are found by the checker, when you evaluate.
    </p>{/if}
  {#each examples as { sample, evidence }, index (index)}
    <div class="stack tight example">
      <p class="muted small written">Row {sample.id}. {evidence.map(({ text }) => text).join(' ')}</p>
      <Marked blocks={marked(sample.answer ?? '', 'answer', 0, evidence)} />
    </div>
  {/each}
</article>

<style>
  h2 {
    font: 600 1em var(--sans);
  }
  .example {
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
</style>
