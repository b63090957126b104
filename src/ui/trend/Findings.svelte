<script lang="ts">
  import { behindSentences } from '../../analysis/production/behind';
  import { hasRisen, shiftSentence, trendWords, type Trend } from '../../analysis/trend';
  import { count, plural } from '../../analysis/wording';
  import { metricById } from '../../metrics';
  import { library } from '../app/library.svelte';
  import { address, route } from '../app/route.svelte';
  import Decision from '../widgets/Decision.svelte';
  import Periods from './Periods.svelte';
  import QuestionsBehind from './QuestionsBehind.svelte';
  import ShareChart from './ShareChart.svelte';
  import TrendLine from './TrendLine.svelte';

  const LISTED_ROWS = 50;
  const { trend }: { trend: Trend } = $props();
  const { periods, units, columns, breakages } = $derived(trend);
  const latest = $derived(library.run(trend.runIds.at(-1)));
  const nameOf = (id: string): string => `“${metricById(id, latest?.setup).about.title}”`;
  const asides = $derived([
    ...trend.notes,
    ...(columns.length || breakages ? [] : ['No column holds times, so the rows are cut by run.']),
  ]);
</script>

{#if latest}
  <Decision question="Is it getting worse?" decision={{ ...trendWords(trend), asides }} />
  <section class="stack" aria-label="Over time">
    {#if units.length > 1}
      <div class="line" role="group" aria-label="Cut by">
        {#each units as by (by)}
          <button class="button chip" aria-pressed={by === trend.unit} onclick={() => route.go(route.with({ by }))}>
            By {by}
          </button>
        {/each}
        <label class="line small muted">
          Times from
          <select onchange={({ currentTarget }) => route.go(route.with({ time: currentTarget.selectedIndex }))}>
            {#each columns as name (name)}<option selected={name === trend.column}>{name}</option>{/each}
          </select>
        </label>
      </div>
    {/if}
    {#if periods.some(({ rate }) => rate.count)}<ShareChart {trend} /><Periods {periods} />{/if}
  </section>
  {#each trend.shifts.toReversed() as shift (shift.period)}
    <section class="card stack" aria-label="A change">
      <h2>{shiftSentence(shift, trend)}</h2>
      <div class="grid">
        <div class="stack tight">
          <h3 class="label">Where it lies</h3>
          <ul class="bare">
            {#each behindSentences(shift.behind, hasRisen(shift), nameOf) as line, place (place)}<li dir="auto">
                {line}
              </li>{/each}
            {#if !shift.behind.slices.length}<li class="muted">No slice stands out from the rest.</li>{/if}
          </ul>
        </div>
        <QuestionsBehind questions={shift.behind.questions} />
      </div>
    </section>
  {/each}
  {#if breakages}
    <section class="stack" aria-label="Broken rows">
      <h2>{plural(breakages.length, 'row')} that once passed, and fail in “<bdi>{latest.name}</bdi>”</h2>
      {#each breakages.slice(0, LISTED_ROWS) as { question, row, brokeIn } (row)}
        <p>
          <a dir="auto" href="#/run/{latest.id}/row/{row + 1}">{question ?? `Row ${row + 1}`}</a>
          <span class="muted small">
            first broke in <a href={address(`run/${brokeIn.runId}/row/${brokeIn.row + 1}`)}>
              <bdi>{library.run(brokeIn.runId)?.name}</bdi>
            </a>
          </span>
        </p>
      {/each}
      {#if breakages.length > LISTED_ROWS}<p class="muted">And {count(breakages.length - LISTED_ROWS)} more.</p>{/if}
    </section>
  {/if}
  {#if periods.length > 1}
    <section class="stack" aria-label="Scores">
      <h2>The scores</h2>
      <p class="muted small">Each mean with its 95% range. The dashes are the latest run’s target.</p>
      <div class="grid cards">
        {#each trend.scores as { id, points, target } (id)}
          {const { about, scale } = $derived(metricById(id, latest.setup))}
          <article class="card stack">
            <h3>{about.title}</h3>
            <TrendLine {points} {scale} {target} />
          </article>
        {/each}
      </div>
    </section>
  {/if}
{/if}

<style>
  .cards {
    grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
  }
  li {
    overflow-wrap: anywhere;
  }
</style>
