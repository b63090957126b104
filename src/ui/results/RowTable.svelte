<script lang="ts">
  import { opening } from '../../text/structure/layout';
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { at } from '../../core/lists';
  import { extraText } from '../../core/sample';
  import { route } from '../app/route.svelte';
  import { recallScroll, rememberScroll } from '../app/scroll-memory';
  import ScoreMark from '../widgets/ScoreMark.svelte';
  import VerdictMark from '../widgets/VerdictMark.svelte';
  import type { Results } from './results.svelte';
  import type { View } from './view.svelte';

  /** Pixels. Only the rows in sight, and a few to spare, are drawn. */
  const ROW_HEIGHT = 60;
  const SPARE = 6;
  const { results, view }: { results: Results; view: View } = $props();
  let [top, height] = $state([0, 600]);
  let box: HTMLElement;
  const { shown, bestFirst } = $derived(view);
  /** None, while rows are sorted by their verdicts. */
  const sortedBy = $derived(view.verdicts ? undefined : view.summary.metric);
  const hasVerdicts = $derived(results.tally.checks.deciding.length > 0);
  const metrics = $derived(view.featured.map(({ metric }) => metric));
  const kept = $derived(Object.keys(results.dataset.kept));
  const from = $derived(Math.max(0, Math.min(shown.length, Math.floor(top / ROW_HEIGHT)) - SPARE));
  const drawn = $derived(shown.slice(from, from + Math.ceil(height / ROW_HEIGHT) + 2 * SPARE));
  const ascending = $derived((sortedBy?.scale.better !== 'lower') !== bestFirst);

  /** Each way of filtering and sorting has a scroll position of its own. */
  const listKey = $derived(`${view.at('', { scores: undefined })} ${route.search}`);
  $effect(() => {
    box.scrollTop = top = recallScroll(listKey);
  });

  /** A scroll that is under way when a row opens is reported once more, by a table that has left the page. */
  function follow({ isConnected, scrollTop }: HTMLElement): void {
    if (isConnected) rememberScroll(listKey, (top = scrollTop));
  }

  function sort(id: string | undefined): void {
    view.set(
      id === sortedBy?.id
        ? { order: bestFirst ? undefined : 'best' }
        : { metric: id, order: undefined, bin: undefined, outcome: view.outcome === 'flagged' ? 'flagged' : undefined },
    );
  }
</script>

{#snippet heading(id: string | undefined, title: string)}
  {const isSorted = $derived(id === sortedBy?.id)}
  <th
    class={[id ? 'score' : 'verdict', { other: !isSorted }]}
    aria-sort={!isSorted ? undefined : ascending ? 'ascending' : 'descending'}
  >
    <button title={id} onclick={() => sort(id)}>
      {title}{#if isSorted}&nbsp;{#if ascending}<ArrowUp />{:else}<ArrowDown />{/if}{/if}
    </button>
  </th>
{/snippet}

<div
  class="card flush box"
  data-tour="rows"
  bind:this={box}
  bind:clientHeight={height}
  onscroll={({ currentTarget }) => follow(currentTarget)}
>
  <table
    aria-label="Rows"
    aria-rowcount={shown.length + 1}
    style:--scores={metrics.length + kept.length + (hasVerdicts ? 2 : 0)}
  >
    <thead>
      <tr>
        <th>Question and answer</th>
        {#if hasVerdicts}{@render heading(undefined, 'Verdict')}{/if}
        {#each metrics as { id, about } (id)}{@render heading(id, about.title)}{/each}
        {#each kept as column (column)}<th class="score other" dir="auto">{column}</th>{/each}
      </tr>
    </thead>
    <tbody>
      <tr aria-hidden="true" style:height="{from * ROW_HEIGHT}px"></tr>
      {#each drawn as row, index (row)}
        {const preview = $derived(at(results.previews, row))}
        <tr class="row" aria-rowindex={from + index + 2} style:height="{ROW_HEIGHT}px">
          <td>
            <a class="clipped" dir="auto" href={view.at(`row/${row + 1}`)}>
              {preview.question?.slice(0, 300) ?? `Row ${preview.id}`}
            </a>
            <p class="clipped muted small" dir="auto">{opening(preview.answer ?? '')}</p>
          </td>
          {#if hasVerdicts}<td class={['verdict', { other: sortedBy }]}>
              <div class="stack"><VerdictMark judgement={at(results.verdicts, row)} /></div>
            </td>{/if}
          {#each metrics as { id } (id)}<td class={['score', { other: id !== sortedBy?.id }]}>
              <ScoreMark score={results.rows[row]?.[id]} />
            </td>{/each}
          {#each kept as column (column)}<td class="score other clipped">{extraText(preview, column)}</td>{/each}
        </tr>
      {:else}
        <tr>
          <td class="muted" colspan={metrics.length + kept.length + (hasVerdicts ? 2 : 1)}>
            No row passes these filters.
          </td>
        </tr>
      {/each}
      <tr aria-hidden="true" style:height="{(shown.length - from - drawn.length) * ROW_HEIGHT}px"></tr>
    </tbody>
  </table>
</div>

<style>
  .box {
    max-height: max(20rem, 78vh);
    overflow-anchor: none;
    scroll-padding-top: 4rem;
  }
  table {
    min-width: calc(22rem + var(--scores) * 6.4rem);
    table-layout: fixed;
  }
  thead {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--card);
    box-shadow: 0 1px var(--line);
  }
  th {
    line-height: 1.25;
    vertical-align: bottom;
  }
  th button {
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
    text-align: end;
  }
  [aria-sort] {
    color: var(--accent);
  }
  td {
    padding-block: 0;
  }
  tr > :first-child {
    padding-inline-start: 1.1rem;
  }
  .score {
    width: 6.4rem;
    padding-inline: 0.2rem 1rem;
    text-align: end;
  }
  .verdict {
    width: min(14rem, 36vw);
  }
  .verdict div {
    align-items: start;
    gap: 0.1rem;
  }
  .verdict div > :global(*) {
    max-width: 100%;
  }
  .row {
    position: relative;
  }
  .row:hover {
    background: var(--well);
  }
  a {
    display: block;
    color: inherit;
    font-weight: 500;
    text-decoration: none;
  }
  a::after {
    position: absolute;
    inset: 0;
    content: '';
  }
  @media (max-width: 44rem) {
    table {
      min-width: 0;
    }
    .other {
      display: none;
    }
  }
</style>
