<script lang="ts">
  import { GROUP_NAMES } from '../../core/metric';
  import { METRICS } from '../../metrics';
  import About from './About.svelte';
</script>

<div class="stack page narrow">
  <div class="stack">
    <h1>Metrics</h1>
    <p class="lead">What each score asks, how it is worked out, and what it cannot see.</p>
  </div>
  {#each Object.entries(GROUP_NAMES) as [group, name] (group)}
    <section class="stack">
      <h2>{name}</h2>
      <div class="card flush">
        {#each METRICS.filter((metric) => metric.group === group) as metric (metric.id)}
          <details>
            <summary>
              <strong>{metric.about.title}</strong> <code>{metric.id}</code><span class="muted">
                {metric.about.asks}
              </span>
            </summary>
            <About {metric} />
          </details>
        {/each}
      </div>
    </section>
  {/each}
</div>

<style>
  details {
    padding: 0.8rem 1.25rem;
  }
  details + details {
    border-top: 1px solid var(--line);
  }
  summary {
    width: auto;
    color: inherit;
    font-weight: 400;
  }
  summary::marker {
    color: var(--accent);
  }
  span {
    display: block;
    padding-inline-start: 1em;
  }
</style>
