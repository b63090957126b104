<script lang="ts">
  import type { Summary } from '../../analysis/summary';
  import { figure } from '../../analysis/wording';
  import type { Scale } from '../../core/metric';

  const { points, scale, target }: { points: Pick<Summary, 'mean' | 'interval'>[]; scale: Scale; target: number } =
    $props();
  const x = (index: number): string => `${(100 * (index + 0.5)) / points.length}%`;
  const dot = $derived(Math.min(4, 30 / points.length + 0.5));
  const y = (value: number): number => 88 - (80 * (value - scale.min)) / (scale.max - scale.min);
</script>

<svg height="108" width="100%" aria-hidden="true">
  {#each [scale.min, scale.max] as edge (edge)}
    <line x1="0" x2="100%" y1={y(edge)} y2={y(edge)} stroke="var(--line)" />
  {/each}
  <line x1="0" x2="100%" y1={y(target)} y2={y(target)} stroke="var(--edge)" stroke-dasharray="2 3" />
  {#each points as { mean, interval }, index (index)}
    {const next = $derived(points[index + 1]?.mean)}
    {#if interval}
      <line
        x1={x(index)}
        x2={x(index)}
        y1={y(interval[0])}
        y2={y(interval[1])}
        stroke="currentColor"
        stroke-opacity="0.3"
        stroke-width={1.75 * dot}
      />
    {/if}
    {#if mean !== undefined}
      {#if next !== undefined}<line
          x1={x(index)}
          x2={x(index + 1)}
          y1={y(mean)}
          y2={y(next)}
          stroke="currentColor"
        />{/if}
      <circle cx={x(index)} cy={y(mean)} r={dot} fill="currentColor" />
      {#if points.length <= 3 && (index === 0 || index === points.length - 1)}
        <text
          x={x(index)}
          y={y(mean)}
          dx={index ? 9 : -9}
          dy="4"
          text-anchor={index ? 'start' : 'end'}
          font-size="12"
          fill="currentColor"
        >
          {figure(mean)}
        </text>
      {/if}
    {/if}
  {/each}
  {#if points.length > 3}
    <text x="0" y="106" font-size="12" fill="currentColor">{figure(points[0]?.mean)}</text>
    <text x="100%" y="106" text-anchor="end" font-size="12" fill="currentColor">{figure(points.at(-1)?.mean)}</text>
  {/if}
</svg>

<style>
  svg {
    color: var(--accent);
  }
</style>
