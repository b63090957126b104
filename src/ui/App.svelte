<script lang="ts">
  import type { Component } from 'svelte';
  import { messageOf } from '../core/errors';
  import Header from './app/Header.svelte';
  import { jobs } from './app/jobs.svelte';
  import JobStrip from './app/JobStrip.svelte';
  import { library } from './app/library.svelte';
  import { route } from './app/route.svelte';
  import { recallScroll, rememberScroll, scrollPageTo } from './app/scroll-memory';
  import { updates } from './app/updates.svelte';
  import { tour } from './demo/tour.svelte';
  import Tour from './demo/Tour.svelte';
  import { resumeLabJobs } from './lab/lab-jobs';
  import { runTestSet, testing } from './sets/testing';
  import { askAssistant, asking } from './setup/asking';
  import { bundles } from './start/bundles.svelte';
  import Opened from './start/Opened.svelte';
  import Start from './start/Start.svelte';
  import { droppedFiles } from './widgets/dropped-files';
  import Missing from './widgets/Missing.svelte';
  import Notice from './widgets/Notice.svelte';

  const SCREENS = new Map<string, () => Promise<{ default: Component }>>([
    ['', () => Promise.resolve({ default: Start })],
    ['columns', () => import('./columns/Columns.svelte')],
    ['data', () => import('./setup/DatasetScreen.svelte')],
    ['run', () => import('./results/RunScreen.svelte')],
    ['compare', () => import('./compare/Compare.svelte')],
    ['set', () => import('./sets/SetScreen.svelte')],
    ['trend', () => import('./trend/Trend.svelte')],
    ['demo', () => import('./demo/Demo.svelte')],
    ['check', () => import('./check/Check.svelte')],
    ['lab', () => import('./lab/Lab.svelte')],
    ['rules', () => import('./rules/Rules.svelte')],
    ['rubrics', () => import('./rubrics/Rubrics.svelte')],
    ['metrics', () => import('./metrics/Metrics.svelte')],
    ['models', () => import('./models/Models.svelte')],
    ['judge-check', () => import('./models/JudgeCheck.svelte')],
    ['privacy', () => import('./privacy/Privacy.svelte')],
  ]);

  const load = $derived(SCREENS.get(route.parts[0] ?? ''));
  resumeLabJobs();
  jobs.resume(asking.key, askAssistant);
  jobs.resume(testing.key, runTestSet);
  let main: HTMLElement;
  let shown = route.path;
  /** The name of a data set or run that this screen was about. */
  const deleted = $derived(
    [route.parts[1], route.query.data, ...(route.query.runs?.split(',') ?? [])]
      .map((id) => library.deleted.get(id ?? ''))
      .find(Boolean),
  );

  /** The start screen takes files of any kind, and so do the lab's documents. Bundles open from everywhere. */
  function ondrop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    if (route.path !== '') void droppedFiles(event.dataTransfer).then((files) => bundles.open(files));
  }

  // Before the next screen is drawn, since a shorter page would move the scroll.
  $effect.pre(() => {
    if (shown !== route.path) rememberScroll(shown, scrollY);
  });

  $effect(() => {
    if (shown === route.path) return;
    const isReturn = route.isRevisit || (route.path !== '' && shown.startsWith(`${route.path}/`));
    shown = route.path;
    main.focus({ preventScroll: true });
    return scrollPageTo(isReturn ? recallScroll(shown) : 0);
  });
</script>

{#snippet failed(error: unknown)}
  <Notice tone="bad">This screen could not be shown: {messageOf(error)} Your data is safe. Reload the page.</Notice>
{/snippet}

<!-- A file dropped beside the drop zone would otherwise replace the app. -->
<svelte:window ondragover={(event) => event.preventDefault()} {ondrop} />

<div class="app">
  <button class="button skip" onclick={() => main.focus()}>Skip to the content</button>
  <Header />
  <main class="stack" tabindex="-1" bind:this={main}>
    {#if updates.waiting}
      <Notice>
        A new version of Chambers is ready. Your data and models stay as they are.
        {#snippet action()}<button class="button" onclick={() => updates.accept()}>Update and reload</button>{/snippet}
      </Notice>
    {/if}
    <JobStrip />
    <Opened />
    {#if deleted}<Notice tone="warn">“<bdi>{deleted}</bdi>” has been deleted, in this tab or another.</Notice>{/if}
    {#if library.error}
      <Notice tone="bad">{library.error}</Notice>
    {:else if !load}
      <Missing what="page" />
    {:else if library.loaded}
      {#await load() then { default: Screen }}
        <svelte:boundary {failed}>
          {#key route.path === 'check' && `${route.query.data} ${route.query.row}`}<Screen />{/key}
        </svelte:boundary>
      {:catch error}
        {@render failed(error)}
      {/await}
    {/if}
  </main>
  {#if tour.step}<Tour />{/if}
</div>

<style>
  .app {
    --margin: clamp(1rem, 3vw, 2rem);
  }
  main {
    max-width: 76rem;
    margin-inline: auto;
    padding: 1.25rem var(--margin) 6rem;
  }
  main > :global(*) {
    width: 100%;
  }
  .skip {
    position: absolute;
    top: 0.5rem;
    left: 0.5rem;
  }
  .skip:not(:focus) {
    translate: 0 -5rem;
  }
</style>
