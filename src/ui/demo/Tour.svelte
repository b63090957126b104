<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { route } from '../app/route.svelte';
  import { tour } from './tour.svelte';

  const isLast = $derived(tour.position === tour.steps.length - 1);

  // The demo's runs and data sets have ids that say so.
  $effect(() => {
    if (![route.path, ...Object.values(route.query)].some((part) => part?.includes('demo'))) tour.end();
  });

  $effect(() => {
    const selector = `[data-tour="${tour.step?.about}"]`;
    let lit: Element | null = null;
    function light(): void {
      if (lit?.isConnected || !(lit = document.querySelector(selector))) return;
      lit.classList.add('toured');
      lit.scrollIntoView({ behavior: 'smooth', block: 'nearest' });
    }
    // The step's screen may still be loading.
    const observer = new MutationObserver(light);
    observer.observe(document.body, { childList: true, subtree: true });
    light();
    return () => {
      observer.disconnect();
      lit?.classList.remove('toured');
    };
  });
</script>

<aside class="card stack" aria-label="Tour">
  <div class="stack tight" aria-live="polite">
    <h2>{tour.step?.title}</h2>
    <p>{tour.step?.text}</p>
  </div>
  <div class="line apart">
    <span class="muted small">{tour.position + 1} of {tour.steps.length}</span>
    <div class="line">
      {#if tour.position}<button class="button quiet" onclick={() => tour.move(-1)}>Back</button>{/if}
      <button class="button primary" onclick={() => tour.move(1)}>{isLast ? 'Done' : 'Next'}</button>
    </div>
  </div>
  <button class="button quiet close" aria-label="End the tour" onclick={() => tour.end()}><X /></button>
</aside>

<style>
  aside {
    position: fixed;
    right: 1rem;
    bottom: 1rem;
    z-index: 4;
    width: min(23rem, 100vw - 2rem);
    border-color: var(--accent);
    box-shadow: 0 12px 40px rgb(20 20 40 / 25%);
  }
  h2 {
    padding-inline-end: 2rem;
    font-size: 1.2rem;
  }
  .close {
    position: absolute;
    top: 0.6rem;
    right: 0.5rem;
  }
  :global(.toured) {
    border-radius: 6px;
    outline: 2px solid var(--accent);
    outline-offset: 9px;
    scroll-margin: 2rem 0 15rem;
  }
</style>
