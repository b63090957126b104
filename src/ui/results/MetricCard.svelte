<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { questionOf } from '../../analysis/overview';
  import type { Summary } from '../../analysis/summary';
  import { flagsByCheck, type Tally } from '../../analysis/tally';
  import { count, coverage, FLAT, meanAndTarget, span } from '../../analysis/wording';
  import Histogram from '../charts/Histogram.svelte';

  interface Props {
    summary: Summary;
    tally: Tally;
    chosen?: boolean;
    bin?: number;
    /** Without it the card is only for show. */
    onchoose?: (bin: number | undefined) => void;
  }

  const { summary, tally, chosen = false, bin, onchoose }: Props = $props();
  const { metric, mean, interval, onTarget, bins, threshold, flagged, failed, isFlat } = $derived(summary);
  const { checks } = $derived(tally);
  /** A deciding check is counted as the verdict counts it. */
  const outcome = $derived(
    checks.deciding.includes(metric.id)
      ? `${count(flagsByCheck(tally).find(({ id }) => id === metric.id)?.flagged ?? 0)} flagged`
      : `${count(flagged)} ${checks.deciding.length ? 'missed the mark' : 'flagged'}`,
  );
  const question = $derived(questionOf(metric));
  const part = $derived(
    checks.deciding.includes(metric.id)
      ? ''
      : checks.explaining.includes(metric.id)
        ? 'Tells the cause, and flags no row itself'
        : 'Takes no part in the verdict',
  );
  const shown = $derived(meanAndTarget(summary));
</script>

<article class={['card stack', { chosen }]} aria-label={metric.about.title}>
  <div class="stack tight">
    <h3>
      {#if onchoose}<button aria-pressed={chosen} title={metric.about.asks} onclick={() => onchoose(undefined)}>
          {question ?? metric.about.title}
        </button>{:else}{question ?? metric.about.title}{/if}
    </h3>
    <p class="muted small">{question && metric.about.title} <code>{metric.id}</code></p>
    <p class="line value">
      <span class="mean figure">{shown.mean}</span>
      {#if mean !== undefined}<span class="muted small" title="The 95% interval of the average">
          average{interval ? `, likely ${span(interval)}` : ''}
        </span>{/if}
    </p>
  </div>
  <Histogram {bins} scale={metric.scale} {threshold} chosen={chosen ? bin : undefined} {onchoose} />
  <div class="stack tight small">
    {#if onTarget !== undefined}
      <p class="toned {onTarget ? 'good' : 'bad'}">
        {#if onTarget}<Check /> On target{:else}<X /> Off target{/if} (average {shown.target})
      </p>
    {/if}
    <p class="muted">
      {coverage(summary)}, {outcome}{failed ? `, ${count(failed)} failed` : ''}
    </p>
    {#if part}<p class="muted">{part}</p>{/if}
    {#if isFlat}<p class="muted">{FLAT}</p>{/if}
  </div>
</article>

<style>
  article {
    gap: 0.5em;
    padding: 0.95em 1.1em;
  }
  .chosen {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  button {
    width: 100%;
    padding: 0;
    border: 0;
    background: none;
    text-align: start;
  }
  button:hover {
    color: var(--accent);
  }
  code {
    overflow-wrap: anywhere;
  }
  .value {
    align-items: baseline;
  }
  .mean {
    font: 2.1em/1.1 var(--serif);
  }
</style>
