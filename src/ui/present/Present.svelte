<script lang="ts">
  import { selectRows } from '../../analysis/explore';
  import { at } from '../../core/lists';
  import { isDemo } from '../../core/run';
  import { route } from '../app/route.svelte';
  import Causes from '../results/Causes.svelte';
  import MetricCard from '../results/MetricCard.svelte';
  import type { Results } from '../results/results.svelte';
  import Verdict from '../results/Verdict.svelte';
  import type { View } from '../results/view.svelte';
  import RowVerdict from '../row/RowVerdict.svelte';
  import RowView from '../row/RowView.svelte';
  import { storedRow } from '../row/stored-row.svelte';
  import Deck, { slideAmong } from './Deck.svelte';

  const [EXAMPLES, GAPS] = [3, 8];
  const { results, view }: { results: Results; view: View } = $props();
  const { metric } = $derived(view.summary);
  /** A number is a row. */
  const slides = $derived([
    'verdict',
    'scores',
    ...selectRows(results.rows, [], { metric, verdicts: view.verdicts, outcome: 'flagged' }).slice(0, EXAMPLES),
    ...(results.causes.length ? ['causes'] : []),
  ]);
  const position = $derived(slideAmong(slides.length));
  const slide = $derived(slides[position - 1]);
  const example = storedRow(
    () => results,
    () => (typeof slide === 'number' ? slide : undefined),
  );
</script>

<Deck
  size={slides.length}
  caption="{results.run.name}{isDemo(results.run) ? ' · a fictional case' : ''}"
  onleave={() => route.go(view.at('', { slide: undefined }))}
>
  {#if slide === 'verdict'}
    <Verdict {results} tally={results.tally} />
  {:else if slide === 'scores'}
    <h1>The scores</h1>
    <div class="grid scores">
      {#each view.featured as summary (summary.metric.id)}<MetricCard {summary} tally={results.tally} />{/each}
    </div>
  {:else if slide === 'causes'}
    <h1>Where it goes wrong, and what to try</h1>
    <div class="grid causes">
      <Causes causes={results.causes} />
      {#if results.gaps.length}
        <section class="stack">
          <h2>What the documents lack</h2>
          <ul>
            {#each results.gaps.slice(0, GAPS) as { question, rows } (rows[0])}<li dir="auto">
                {question.slice(0, 200)}
              </li>{/each}
          </ul>
        </section>
      {/if}
    </div>
  {:else if example.current}
    {const { row, sample, cells } = $derived(example.current)}
    {const shown = $derived(view.verdicts ? results.summaryFor(row).metric : metric)}
    <h1 dir="auto">{sample.question ?? `Row ${sample.id}`}</h1>
    {#if view.verdicts}<RowVerdict
        judgement={at(view.verdicts, row)}
        {cells}
        setup={results.run.setup}
        shown={shown.id}
      />{/if}
    <RowView {sample} metric={shown} score={cells[shown.id]?.score} />
  {/if}
</Deck>

<style>
  .scores {
    --least: 15em;
  }
  .causes {
    --least: 22em;
    align-items: center;
    gap: 3em;
  }
</style>
