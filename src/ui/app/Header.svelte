<script lang="ts">
  import SafetyButton from '../privacy/SafetyButton.svelte';
  import { route } from './route.svelte';

  const PAGES = {
    '': 'Evaluate',
    check: 'Check one answer',
    lab: 'Document lab',
    rules: 'Rules',
    rubrics: 'Rubrics',
    metrics: 'Metrics',
    models: 'Models',
    privacy: 'Privacy',
  };
  const [section = ''] = $derived(route.parts);
  const current = $derived(Object.hasOwn(PAGES, section) ? section : section === 'judge-check' ? 'models' : '');
</script>

<header class="line apart">
  <div class="line start">
    <a class="brand" href="#/"><img src="icon.svg" alt="" width="26" height="26" />Chambers</a>
    <SafetyButton />
  </div>
  <nav aria-label="Main">
    {#each Object.entries(PAGES) as [path, title] (path)}
      <a href="#/{path}" aria-current={path === current ? 'page' : undefined}>{title}</a>
    {/each}
  </nav>
</header>

<style>
  header {
    max-width: 76rem;
    margin-inline: auto;
    padding: 0.9rem var(--margin);
  }
  a {
    color: inherit;
    text-decoration: none;
  }
  .start {
    gap: 1rem;
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 0.55rem;
    font: 1.3rem var(--serif);
  }
  nav {
    display: flex;
    flex-wrap: wrap;
    margin-inline: -0.6rem;
    font-size: 0.875rem;
  }
  nav a {
    padding: 0.35rem 0.6rem;
    border-radius: 8px;
    color: var(--muted);
    font-weight: 500;
  }
  nav a:hover,
  nav a[aria-current] {
    background: var(--well);
    color: var(--ink);
  }
</style>
