<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import { figure } from '../../analysis/wording';
  import type { Brief } from '../../core/score';

  const { score }: { score: Brief | undefined } = $props();
</script>

{#if !score}
  <span class="muted" title="Not scored yet">·</span>
{:else if score.status !== 'scored'}
  <span class={score.status === 'failed' ? 'pill warn' : 'muted small'} title={score.detail}>
    {score.status === 'skipped' && score.reason === 'declined' ? 'declined' : score.status}
  </span>
{:else if score.parts?.declines}
  <span class="muted small" title="It declines, and so scores 0">declined</span>
{:else if score.pass}
  <span class="figure">{figure(score.value)}</span>
{:else}
  <span class="flagged figure bad"><Flag /><span class="unseen">flagged,</span>{figure(score.value)}</span>
{/if}

<style>
  .flagged {
    position: relative;
    display: inline-flex;
    align-items: center;
    gap: 0.3em;
    color: var(--tone);
    font-weight: 600;
  }
  .flagged :global(svg) {
    font-size: 0.8em;
    fill: currentColor;
  }
</style>
