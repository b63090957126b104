<script lang="ts">
  import { atPassMarksOf, passMarkIn, unlikeMetrics } from '../../analysis/alike';
  import { compareRuns, comparisonSentence, PAIRING_RULE, type Side } from '../../analysis/compare';
  import { plural } from '../../analysis/wording';
  import { unique } from '../../core/lists';
  import { profileName } from '../../core/profile';
  import { metricById } from '../../metrics';
  import { route } from '../app/route.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Changes from './Changes.svelte';
  import Contest from './Contest.svelte';
  import Differences from './Differences.svelte';

  const { base, other }: { base: Side; other: Side } = $props();
  const { pairs, differences: all } = $derived(compareRuns(base, other));
  const differences = $derived(all.filter(({ unlike }) => !unlike));
  const unlike = $derived(unlikeMetrics(base.run, other.run));
  const titleOf = (id: string): string => `“${metricById(id, base.run.setup).about.title}”`;
  const remarks = $derived(
    other.run.setup.metrics.flatMap(({ id, profile }) => {
      if (!differences.some(({ metric }) => metric.id === id)) return [];
      const [before, after] = [passMarkIn(base.run, id), passMarkIn(other.run, id)];
      return [
        ...(before === after
          ? []
          : [
              `On ${titleOf(id)}, both runs are held to the pass mark ${after} here. The earlier one’s own is ${before}.`,
            ]),
        ...(profile ? [`Both runs score ${titleOf(id)} by ${profileName(profile)}.`] : []),
      ];
    }),
  );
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
    {#if unlike.size}
      <Notice tone="warn">
        Not compared, because the runs did not measure {unlike.size > 1 ? 'them' : 'it'} alike: {[...unlike.keys()]
          .map(titleOf)
          .join(', ')}.
        {unique(unlike.values()).join(' ')}
        {#snippet action()}<a class="button" href="#/data/{base.run.datasetId}">
            Evaluate the earlier answers again
          </a>{/snippet}
      </Notice>
    {/if}
    {#if remarks.length}<Notice>{remarks.join(' ')}</Notice>{/if}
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
    {#if chosen}<Changes difference={chosen} sides={[atPassMarksOf(base, other.run), other]} />{/if}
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
