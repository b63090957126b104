<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import Lock from '@lucide/svelte/icons/lock';
  import TextSearch from '@lucide/svelte/icons/text-search';
  import Users from '@lucide/svelte/icons/users';
  import { otherAddresses } from '../../core/address';
  import { library } from '../app/library.svelte';
  import { models } from '../app/models.svelte';
  import SetList from '../sets/SetList.svelte';
  import DropZone from './DropZone.svelte';
  import Stored from './Stored.svelte';

  const POINTS = [
    {
      Icon: Lock,
      title: 'Nothing leaves this machine',
      text: 'The models run in your browser. There is no account, key or telemetry, and it works offline. Text goes elsewhere only if you connect a server of your own.',
    },
    {
      Icon: TextSearch,
      title: 'Evidence for every score',
      text: 'Each claim is marked in the answer, and linked to the sentence that backs or contradicts it.',
    },
    {
      Icon: Users,
      title: 'Made to be shown',
      text: 'A verdict in plain words, how often the checker errs, and a report for people who are not engineers.',
    },
  ];
  const isLocal = ['localhost', '127.0.0.1'].includes(location.hostname);
  const elsewhere = $derived(isLocal && otherAddresses(location.origin, models.server?.earlierPorts));
</script>

<svelte:head><title>Chambers</title></svelte:head>

<div class="stack page">
  <div class="hero grid">
    <div class="stack pitch">
      <h1>See which answers you can trust, and why.</h1>
      <p class="lead">
        Chambers checks what your assistant said against its sources, claim by claim, without sending a word of it
        anywhere.
      </p>
      <p class="line">
        <a class="button large" href="#/demo">Open the demo <ArrowRight /></a>
        <span class="muted small">It opens at once, with no download.</span>
      </p>
    </div>
    <div class="stack"><DropZone /></div>
  </div>
  {#if library.datasets.length || library.testSets.length}
    <SetList />
    {#if library.datasets.length}<Stored />{/if}
  {:else}
    <ul class="bare grid points">
      {#each POINTS as { Icon, title, text } (title)}
        <li class="stack tight">
          <h3><span class="info toned"><Icon /></span> {title}</h3>
          <p class="muted">{text}</p>
        </li>
      {/each}
    </ul>
    {#if elsewhere}
      <p class="muted small">
        Looking for earlier work? The browser keeps each address’s data apart, so it may be at {elsewhere}. Start
        Chambers on that port, choose “Back up everything” under Privacy, and drop that file here.
      </p>
    {/if}
  {/if}
</div>

<style>
  .hero {
    --least: 24rem;
    align-items: center;
    gap: 2rem 4rem;
    padding-block: clamp(0rem, 4vw, 3.5rem);
  }
  .pitch {
    gap: 1.25rem;
  }
  h1 {
    font-size: clamp(2.1rem, 1.2rem + 3vw, 3.4rem);
    line-height: 1.08;
    letter-spacing: -0.02em;
  }
  .lead {
    font-size: 1.15rem;
  }
  .points {
    --least: 16rem;
    gap: 1.5rem 3rem;
    padding-top: 2rem;
    border-top: 1px solid var(--line);
  }
</style>
