<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import type { Snippet } from 'svelte';
  import { messagesBefore } from '../../analysis/conversations';
  import { marked } from '../../analysis/marks';
  import { count } from '../../analysis/wording';
  import type { Metric } from '../../core/metric';
  import { getSamplesAt } from '../../storage/datasets';
  import { route } from '../app/route.svelte';
  import { shortcuts } from '../app/shortcuts';
  import type { Results } from '../results/results.svelte';
  import type { View } from '../results/view.svelte';
  import Marked from '../row/Marked.svelte';
  import Bubble from './Bubble.svelte';
  import Calls from './Calls.svelte';
  import History from './History.svelte';
  import Reply from './Reply.svelte';

  interface Props {
    results: Results;
    view: View;
    /** The conversation's rows, and the one that is open. */
    turns: number[];
    row: number;
    metric: Metric;
    /** Stands in the open turn's place. */
    children: Snippet;
  }

  /** Of a longer conversation, this many turns are drawn on each side of the open one. */
  const AROUND = 20;
  const { results, view, turns, row, metric, children }: Props = $props();
  const position = $derived(turns.indexOf(row));
  const from = $derived(Math.max(0, position - AROUND));
  const drawn = $derived(turns.slice(from, position + AROUND + 1));
  const wrong = $derived(turns.find((turn) => results.verdicts[turn]?.verdict === 'flagged'));
  const addressOf = (turn: number, show = route.query.show): string => view.at(`row/${turn + 1}`, { show });
  function goToWrong(): void {
    if (wrong !== undefined) route.go(addressOf(wrong, results.summaryFor(wrong).metric.id));
  }
  const reveal = (element: HTMLElement): void =>
    void requestAnimationFrame(() => element.scrollIntoView({ block: 'nearest' }));
</script>

<svelte:window onkeydown={shortcuts({ f: goToWrong })} />

{#snippet more(turn: number | undefined, label: string)}
  {#if turn !== undefined}<p><a class="button" href={addressOf(turn)}>{label}</a></p>{/if}
{/snippet}

<div class="line apart">
  <h1>Turn {count(position + 1)} of {count(turns.length)}</h1>
  {#if wrong !== undefined}
    <button class="button" onclick={goToWrong}>
      <Flag /> First turn that went wrong <kbd aria-hidden="true">F</kbd>
    </button>
  {:else}
    <span class="muted">No turn of this conversation is flagged.</span>
  {/if}
</div>
{#await getSamplesAt(results.dataset.id, drawn) then samples}
  <section class="stack chat" aria-label="Conversation">
    {@render more(turns[from - 1], 'Earlier turns')}
    {#each samples as sample, index (index)}
      {const turn = $derived(drawn[index] ?? row)}
      {const messages = $derived(messagesBefore(sample, samples[index - 1]))}
      {#if !from && !index && sample.history}
        {const earlier = $derived(
          sample.history.slice(0, sample.history.findLastIndex(({ role }) => role !== 'user') + 1),
        )}
        {#if earlier.length}
          <details class="small">
            <summary>{earlier.some(({ role }) => role !== 'system') ? 'What came before' : 'System prompt'}</summary>
            <History history={earlier} />
          </details>
        {/if}
      {/if}
      {#each messages as message, place (place)}<Bubble role="user"><Marked blocks={marked(message)} /></Bubble>{/each}
      {#if turn === row}
        <div class="stack open" {@attach reveal}>{@render children()}</div>
      {:else}
        <Calls calls={sample.tool_calls} />
        <Reply
          {results}
          row={turn}
          answer={sample.answer}
          {metric}
          number={from + index + 1}
          addressOf={(show) => addressOf(turn, show)}
        />
      {/if}
    {/each}
    {@render more(turns[position + AROUND + 1], 'Later turns')}
  </section>
{/await}

<style>
  h1 {
    font-size: 1.6rem;
  }
  .chat {
    gap: 0.6rem;
  }
  .open {
    gap: 1rem;
    margin-block: 0.4rem;
    padding-inline-start: 0.9rem;
    border-inline-start: 3px solid var(--accent);
    scroll-margin-block: 6rem 1rem;
  }
</style>
