<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Maximize from '@lucide/svelte/icons/maximize';
  import X from '@lucide/svelte/icons/x';
  import { selectRows } from '../../analysis/explore';
  import { at } from '../../core/lists';
  import { clamp } from '../../core/numbers';
  import { isDemo } from '../../core/run';
  import { route } from '../app/route.svelte';
  import { shortcuts } from '../app/shortcuts';
  import Causes from '../results/Causes.svelte';
  import MetricCard from '../results/MetricCard.svelte';
  import type { Results } from '../results/results.svelte';
  import Verdict from '../results/Verdict.svelte';
  import type { View } from '../results/view.svelte';
  import RowVerdict from '../row/RowVerdict.svelte';
  import RowView from '../row/RowView.svelte';
  import { storedRow } from '../row/stored-row.svelte';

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
  const position = $derived(clamp(route.number('slide') ?? 1, 1, slides.length));
  const slide = $derived(slides[position - 1]);
  const example = storedRow(
    () => results,
    () => (typeof slide === 'number' ? slide : undefined),
  );
  const step = (by: number): void => route.replace(route.with({ slide: clamp(position + by, 1, slides.length) }));
  const leave = (): void => route.go(view.at('', { slide: undefined }));
  const onShortcut = shortcuts({
    ArrowLeft: () => step(-1),
    PageUp: () => step(-1),
    ArrowRight: () => step(1),
    PageDown: () => step(1),
    Escape: leave,
  });

  function onkeydown(event: KeyboardEvent): void {
    // Space presses a button that has the focus.
    const isOnControl = event.target instanceof Element && event.target.closest('button, summary, [role=button]');
    if (event.key !== ' ' || isOnControl) return onShortcut(event);
    event.preventDefault();
    step(event.shiftKey ? -1 : 1);
  }

  function cover(): () => void {
    const behind = [...document.querySelectorAll<HTMLElement>('header, .skip')];
    for (const element of behind) element.inert = true;
    return () => behind.forEach((element) => (element.inert = false));
  }
  let stage: HTMLElement;

  /** The focus leaves the button, or Space would press that again. */
  function fillScreen(): Promise<void> {
    stage.focus();
    return stage.requestFullscreen();
  }
</script>

<svelte:window {onkeydown} />

<div class="stage stack" tabindex="-1" bind:this={stage} {@attach cover}>
  <div class="slide stack">
    {#if slide === 'verdict'}
      <Verdict {results} tally={results.tally} />
    {:else if slide === 'scores'}
      <h1>The scores</h1>
      <div class="grid scores">
        {#each view.featured as summary (summary.metric.id)}<MetricCard
            {summary}
            checks={results.tally.checks}
          />{/each}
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
  </div>
  <nav class="line apart" aria-label="Slides">
    <span class="muted"><bdi>{results.run.name}</bdi>{isDemo(results.run) ? ' · a fictional case' : ''}</span>
    <div class="line">
      <button class="button quiet" aria-label="Previous slide" disabled={position === 1} onclick={() => step(-1)}>
        <ChevronLeft />
      </button>
      <span class="muted figure" role="status">{position} of {slides.length}</span>
      <button
        class="button quiet"
        aria-label="Next slide"
        disabled={position === slides.length}
        onclick={() => step(1)}
      >
        <ChevronRight />
      </button>
      <button class="button quiet" aria-label="Full screen" onclick={fillScreen}>
        <Maximize />
      </button>
      <button class="button quiet" aria-label="Leave the presentation" onclick={leave}><X /></button>
    </div>
  </nav>
</div>

<style>
  .stage {
    --verdict-size: 2.7em;
    --pane-height: 62vh;
    position: fixed;
    inset: 0;
    z-index: 5;
    outline: none;
    padding: 4vh 5vw 0;
    overflow: auto;
    background: var(--paper);
    font-size: clamp(0.9rem, min(1.35vw, 2.4vh), 2rem);
  }
  .slide {
    flex: 1;
    justify-content: center;
    gap: 1em;
  }
  h1 {
    font-size: 2em;
  }
  .scores {
    --least: 15em;
  }
  .causes {
    --least: 22em;
    align-items: center;
    gap: 3em;
  }
  nav {
    position: sticky;
    bottom: 0;
    padding-block: 1vh 1.5vh;
    background: var(--paper);
    font-size: 0.9rem;
  }
</style>
