<script lang="ts">
  import type { Difference } from '../../analysis/compare';
  import { count, figure, signed, span } from '../../analysis/wording';
  import RangeBar from '../charts/RangeBar.svelte';

  const {
    differences,
    chosen,
    onchoose,
  }: { differences: Difference[]; chosen?: Difference; onchoose?: (id: string) => void } = $props();
  const TONES = { better: 'good', worse: 'bad', changed: 'info', none: 'plain' };
  const widthOf = ({ metric: { scale } }: Difference): number => scale.max - scale.min;
  /** As a share of each metric's scale, so that the bars compare. */
  const reach = $derived(
    Math.max(
      0.1,
      ...differences.flatMap((one) => (one.interval ?? [one.mean ?? 0]).map((end) => Math.abs(end) / widthOf(one))),
    ),
  );
</script>

<div class="card flush">
  <table>
    <thead>
      <tr>
        <th>Metric</th><th class="wide">Before</th><th class="wide">After</th><th>
          Difference <span class="wide">and 95% range</span>
        </th><td class="wide chart"></td><th>Is it real?</th>
      </tr>
    </thead>
    <tbody>
      {#each differences as difference (difference.metric.id)}
        {const { metric, before, after, mean, interval, direction } = $derived(difference)}
        {const tone = $derived(TONES[direction ?? 'none'])}
        <tr class={{ chosen: difference === chosen }}>
          <td>
            {#if onchoose}<button class="link" aria-pressed={difference === chosen} onclick={() => onchoose(metric.id)}>
                {metric.about.title}
              </button>{:else}{metric.about.title}{/if}
            <span class="muted small wide">{count(difference.count)} rows</span>
          </td>
          <td class="figure wide">{figure(before)}</td>
          <td class="figure wide">{figure(after)}</td>
          <td class="figure">
            <strong>{signed(mean)}</strong> <span class="muted small wide">{span(interval, signed)}</span>
          </td>
          <td class="wide">
            {#if mean !== undefined}<RangeBar
                value={mean}
                {interval}
                domain={[-reach * widthOf(difference), reach * widthOf(difference)]}
                rule={0}
                {tone}
              />{/if}
          </td>
          <td>
            <span class="pill {tone}">
              {direction
                ? `Yes, ${direction}`
                : !interval
                  ? 'Too few rows'
                  : before === after
                    ? 'No difference'
                    : 'Could be chance'}
            </span>
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .chosen {
    background: var(--paper);
    box-shadow: inset 3px 0 var(--accent);
  }
  .chart {
    width: 22%;
  }
  tr > :first-child {
    padding-inline-start: 1.1rem;
  }
  @media (max-width: 50rem) {
    .wide {
      display: none;
    }
  }
</style>
