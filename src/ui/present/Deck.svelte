<script lang="ts" module>
  import { clamp } from '../../core/numbers';
  import { route } from '../app/route.svelte';

  /** The slide that the address names, from 1. */
  export const slideAmong = (size: number): number => clamp(route.number('slide') ?? 1, 1, size);
</script>

<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Maximize from '@lucide/svelte/icons/maximize';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { shortcuts } from '../app/shortcuts';

  const {
    size,
    caption,
    onleave,
    children,
  }: { size: number; caption: string; onleave: () => void; children: Snippet } = $props();
  const position = $derived(slideAmong(size));
  const step = (by: number): void => route.replace(route.with({ slide: clamp(position + by, 1, size) }));
  const onShortcut = shortcuts({
    ArrowLeft: () => step(-1),
    PageUp: () => step(-1),
    ArrowRight: () => step(1),
    PageDown: () => step(1),
    Escape: () => onleave(),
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
    {@render children()}
  </div>
  <nav class="line apart" aria-label="Slides">
    <bdi class="muted">{caption}</bdi>
    <div class="line">
      <button class="button quiet" aria-label="Previous slide" disabled={position === 1} onclick={() => step(-1)}>
        <ChevronLeft />
      </button>
      <span class="muted figure" role="status">{position} of {size}</span>
      <button class="button quiet" aria-label="Next slide" disabled={position === size} onclick={() => step(1)}>
        <ChevronRight />
      </button>
      <button class="button quiet" aria-label="Full screen" onclick={fillScreen}>
        <Maximize />
      </button>
      <button class="button quiet" aria-label="Leave the presentation" onclick={onleave}><X /></button>
    </div>
  </nav>
</div>

<style>
  .stage {
    --verdict-size: 2.7em;
    --question-size: 1.3em;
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
  .slide > :global(h1) {
    font-size: 2em;
  }
  nav {
    position: sticky;
    bottom: 0;
    padding-block: 1vh 1.5vh;
    background: var(--paper);
    font-size: 0.9rem;
  }
</style>
