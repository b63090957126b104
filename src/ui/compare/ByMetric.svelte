<script lang="ts">
  import { atPassMarksOf } from '../../analysis/alike';
  import { comparisonSentence, LISTING_RULE, type Difference, type Side } from '../../analysis/compare';
  import { route } from '../app/route.svelte';
  import Changes from './Changes.svelte';
  import Differences from './Differences.svelte';

  interface Props {
    differences: Difference[];
    sides: [Side, Side];
    /** Set where no verdicts are listed, so that the first metric's rows are. */
    isAlone: boolean;
  }

  const { differences, sides, isAlone }: Props = $props();
  const chosen = $derived(
    differences.find(({ metric }) => metric.id === route.query.metric) ?? (isAlone ? differences[0] : undefined),
  );
  const names = $derived(
    chosen?.metric.scale.better === 'neither'
      ? { worse: 'Rose', better: 'Fell' }
      : { worse: 'Got worse', better: 'Got better' },
  );
</script>

<section class="stack" aria-label="Metric by metric">
  <h3>Metric by metric</h3>
  <p class="muted">{comparisonSentence(differences)} Choose a metric to see the rows that moved on it.</p>
  <Differences {differences} {chosen} onchoose={(metric) => route.go(route.with({ metric, rows: undefined }))} />
</section>
{#if chosen}
  <Changes
    title="Rows that moved on “{chosen.metric.about.title}”"
    query="rows"
    lists={(['worse', 'better'] as const).map((key) => ({
      key,
      name: names[key],
      rows: chosen[key].map(({ pair }) => ({ pair, metric: chosen.metric.id })),
    }))}
    sides={[atPassMarksOf(sides[0], sides[1].run), sides[1]]}
  />
  <p class="muted small">{LISTING_RULE}</p>
{/if}
