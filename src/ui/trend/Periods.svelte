<script lang="ts">
  import { CAUSE_WORDS, type CauseName } from '../../analysis/causes';
  import type { Period } from '../../analysis/trend';
  import { count, sharePercent, span } from '../../analysis/wording';
  import { shareOf } from '../../stats/rates';

  const { periods }: { periods: Period[] } = $props();
  const causeWords = ({ causes }: Period): string =>
    Object.entries(causes)
      .sort(([, a], [, b]) => b - a)
      .map(([name, size]) => `${CAUSE_WORDS[name as CauseName].title}: ${count(size)}`)
      .join('. ');
</script>

<details>
  <summary>The chart’s figures</summary>
  <div class="card flush">
    <table aria-label="Periods">
      <thead><tr><th>When</th><th>Flagged</th><th>Share, 95% range</th><th>Causes</th><th>Unchecked</th></tr></thead>
      <tbody>
        {#each periods as period (period.start)}
          {const { name, rate, interval, runIds, unchecked } = $derived(period)}
          <tr>
            <td><a dir="auto" href="#/run/{runIds[0]}">{name}</a></td>
            <td class="figure">{count(rate.hits)} of {count(rate.count)}</td>
            <td class="figure">
              {#if interval}{sharePercent(shareOf(rate))}
                <span class="muted small">{span(interval, sharePercent)}</span>{/if}
            </td>
            <td class="small">{causeWords(period)}</td>
            <td class="figure">{count(unchecked)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</details>
