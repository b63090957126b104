<script lang="ts">
  import { compareRuns, comparisonSentence, PAIRING_RULE, type Side } from '../../analysis/compare';
  import { plural } from '../../analysis/wording';
  import { route } from '../app/route.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Changes from './Changes.svelte';
  import Contest from './Contest.svelte';
  import Differences from './Differences.svelte';

  const { base, other }: { base: Side; other: Side } = $props();
  const { pairs, differences, mismatches } = $derived(compareRuns(base, other));
  const chosen = $derived(differences.find(({ metric }) => metric.id === route.query.metric) ?? differences[0]);
</script>

<section class="stack comparison">
  <div class="stack comparison" data-tour="compare">
    <div class="stack tight">
      <h2>{pairs.length ? comparisonSentence(differences) : 'These runs share no rows.'}</h2>
      <p class="muted">
        <bdi>{other.run.name}</bdi> against <bdi>{base.run.name}</bdi>, on the {plural(pairs.length, 'row')} that they share.
        {PAIRING_RULE}
      </p>
    </div>
    {#if mismatches.length}<Notice tone="warn">
        These runs were not scored alike, which alone can move a score. {mismatches.join(' ')}
      </Notice>{/if}
    {#if pairs.length && chosen}<Differences
        {differences}
        {chosen}
        onchoose={(metric) => route.go(route.with({ metric, rows: undefined }))}
      />{/if}
  </div>
  {#if pairs.length}
    {#if [base, other].every(({ previews }) => previews.some(({ question, answer }) => question && answer))}<Contest
        ids={[other.run.id, base.run.id]}
      />{/if}
    {#if chosen}<Changes difference={chosen} sides={[base, other]} />{/if}
  {/if}
</section>

<style>
  .comparison {
    gap: 1rem;
  }
  h2 {
    font-size: 1.7rem;
  }
</style>
