<script lang="ts">
  import { LISTING_RULE, type Difference, type Side } from '../../analysis/compare';
  import { count } from '../../analysis/wording';
  import { at } from '../../core/lists';
  import { address, route } from '../app/route.svelte';
  import ScoreMark from '../widgets/ScoreMark.svelte';
  import MarkedAnswer from './MarkedAnswer.svelte';

  const PAGE = 5;
  const { difference, sides }: { difference: Difference; sides: [Side, Side] } = $props();
  const { metric } = $derived(difference);
  const way = $derived(
    route.query.rows === 'better' || (!route.query.rows && !difference.worse.length) ? 'better' : 'worse',
  );
  const names = $derived(
    metric.scale.better === 'neither'
      ? { worse: 'Rose', better: 'Fell' }
      : { worse: 'Got worse', better: 'Got better' },
  );
  /** In the address, so that Back finds the list as long as it was. */
  const shown = $derived(route.number('listed') ?? PAGE);
</script>

<div class="line">
  <h3>Rows that moved on “{metric.about.title}”</h3>
  {#each ['worse', 'better'] as const as rows (rows)}
    <button
      class="button chip"
      aria-pressed={way === rows}
      onclick={() => route.go(route.with({ rows, listed: undefined }))}
    >
      {names[rows]}
      {count(difference[rows].length)}
    </button>
  {/each}
</div>
<p class="muted small">
  {LISTING_RULE} In the answers, red marks what the sources contradict, and amber what they do not say.
</p>
{#each difference[way].slice(0, shown) as { pair } (pair[0])}
  {const { question, id } = $derived(at(sides[0].previews, pair[0]))}
  <article class="card stack">
    <h4 dir="auto">{question ?? `Row ${id}`}</h4>
    <div class="grid">
      {#each sides as { run, previews, rows }, index (index)}
        {const row = $derived(pair[index] ?? 0)}
        <div class="stack tight">
          <p class="line small">
            <span class="label">{index ? 'After' : 'Before'}</span><ScoreMark score={rows[row]?.[metric.id]} /><a
              href={address(`run/${run.id}/row/${row + 1}`, { metric: metric.id })}
            >
              Evidence
            </a>
          </p>
          <div class="answer">
            <MarkedAnswer runId={run.id} {row} metric={metric.id} answer={previews[row]?.answer} />
          </div>
        </div>
      {/each}
    </div>
  </article>
{:else}
  <p class="muted">No row moved that way.</p>
{/each}
{#if difference[way].length > shown}<p>
    <button class="button" onclick={() => route.replace(route.with({ listed: 3 * shown }))}>Show more</button>
  </p>{/if}

<style>
  h4 {
    margin: 0;
    font-weight: 600;
  }
  .grid {
    gap: 1rem 2rem;
  }
  .answer {
    font: 1.07em/1.55 var(--serif);
  }
</style>
