<script lang="ts">
  import { percent } from '../../analysis/wording';
  import type { LevelsEvidence } from '../../core/evidence';
  import { best } from '../../core/lists';
  import Bar from '../charts/Bar.svelte';

  const { entry }: { entry: LevelsEvidence } = $props();
  const likeliest = $derived(best(entry.levels, ({ probability }) => probability));
</script>

<ol class="bare" aria-label="Grades">
  {#each entry.levels.toReversed() as level (level.label)}
    <li class={{ likeliest: level === likeliest }}>
      <strong>{level.label}</strong><span dir="auto">{level.description}</span><Bar share={level.probability} /><span
        class="figure"
      >
        {percent(level.probability)}
      </span>
    </li>
  {/each}
</ol>

<style>
  li {
    display: grid;
    grid-template-columns: auto 1fr 4rem 2.6em;
    align-items: center;
    gap: 0.75rem;
    padding: 0.45rem 0.7rem;
    border-radius: 8px;
  }
  .likeliest {
    background: var(--accent-wash);
  }
  .figure {
    text-align: end;
  }
</style>
