<script lang="ts">
  import { clamp } from '../../core/numbers';
  import type { Interval } from '../../stats/intervals';

  interface Props {
    value: number;
    interval?: Interval;
    domain: Interval;
    /** A threshold, or the zero of a difference. */
    rule?: number;
    tone?: string;
  }

  const { value, interval, domain, rule, tone = 'info' }: Props = $props();
  const x = (point: number): string => `${100 * clamp((point - domain[0]) / (domain[1] - domain[0]))}%`;
</script>

<svg class="toned {tone}" aria-hidden="true">
  <line x1="0" x2="100%" y1="10" y2="10" stroke="var(--line)" stroke-width="2" />
  {#if rule !== undefined}<line
      x1={x(rule)}
      x2={x(rule)}
      y1="1"
      y2="19"
      stroke="var(--edge)"
      stroke-dasharray="2 2"
    />{/if}
  {#if interval}<line
      x1={x(interval[0])}
      x2={x(interval[1])}
      y1="10"
      y2="10"
      stroke="currentColor"
      stroke-opacity="0.35"
      stroke-width="7"
      stroke-linecap="round"
    />{/if}
  <circle cx={x(value)} cy="10" r="4.5" fill="currentColor" />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    min-width: 5rem;
    height: 20px;
    overflow: visible;
  }
</style>
