<script lang="ts">
  import { CAUSE_WORDS, type CauseName } from '../../analysis/causes';
  import { UNITS } from '../../analysis/production/periods';
  import { hasRisen, type Trend } from '../../analysis/trend';
  import { count, percent, sharePercent, shortened, span } from '../../analysis/wording';
  import { at, range, sum } from '../../core/lists';
  import { shareOf } from '../../stats/rates';

  const COLOURS: Record<CauseName, string> = {
    generation: '#6b7bd0',
    retrieval: '#e0962d',
    documents: '#3a9c88',
    search_or_documents: '#c4b04a',
    tool: '#c069a5',
    unknown: '#a0a3ad',
  };
  const [HEIGHT, TOP, BOTTOM, LEFT] = [280, 26, 26, 42];
  /** A longer gap in time is drawn as this many periods. */
  const WIDEST_GAP = 4;
  const { trend }: { trend: Trend } = $props();
  const { periods, shifts, unit } = $derived(trend);
  let width = $state(600);

  const slots = $derived.by(() => {
    let slot = -1;
    return periods.map(({ start }, index) => {
      const steps = index && unit !== 'run' ? (start - at(periods, index - 1).start) / UNITS[unit] : 1;
      return (slot += Math.min(steps, WIDEST_GAP));
    });
  });
  const step = $derived((width - LEFT) / ((slots.at(-1) ?? 0) + 1));
  const bar = $derived(Math.min(56, 0.72 * step));
  const x = (index: number): number => LEFT + (at(slots, index) + 0.5) * step;
  /** A period of a few rows has a wide range, which must not flatten the rest. */
  const highest = $derived(
    Math.max(0.03, ...periods.map(({ rate, interval }) => Math.min(interval?.[1] ?? 0, 2 * shareOf(rate) + 0.05))),
  );
  const tick = $derived([0.01, 0.02, 0.05, 0.1, 0.2].find((one) => highest <= 5 * one) ?? 0.2);
  const ticks = $derived(Math.ceil(highest / tick - 1e-9));
  const y = (share: number): number => HEIGHT - BOTTOM - Math.min(1, share / (ticks * tick)) * (HEIGHT - TOP - BOTTOM);
  const causes = $derived(
    (Object.keys(COLOURS) as CauseName[]).filter((name) => periods.some((one) => one.causes[name])),
  );
  const labelWidth = $derived(unit === 'day' ? 70 : 130);
  const labelEvery = $derived(Math.ceil(labelWidth / step));
  const labelOf = (name: string): string =>
    unit === 'run' ? shortened(name, Math.floor((labelEvery * step) / 7)) : name.replace(/ \d{4}/, '');
</script>

<figure class="card stack" data-tour="trend">
  <div bind:clientWidth={width}>
    <svg
      width="100%"
      height={HEIGHT}
      role="img"
      aria-label="The flagged share by {unit}. The table below has its figures."
    >
      {#each range(ticks + 1) as level (level)}
        <line x1={LEFT} x2={width} y1={y(level * tick)} y2={y(level * tick)} stroke="var(--line)" />
        <text x={LEFT - 6} y={y(level * tick)} dy="4" text-anchor="end">{percent(level * tick)}</text>
      {/each}
      {#each periods as { name, rate, interval, causes: sizes }, index (index)}
        <g>
          <title>{name}: {count(rate.hits)} of {count(rate.count)} flagged ({span(interval, sharePercent)})</title>
          <rect x={x(index) - step / 2} width={step} y={TOP} height={HEIGHT - TOP - BOTTOM} class="hover" />
          {#each rate.count ? causes : [] as cause, place (cause)}
            {const below = $derived(sum(causes.slice(0, place).map((one) => sizes[one] ?? 0)) / rate.count)}
            {const top = $derived(y(below + (sizes[cause] ?? 0) / rate.count))}
            <rect x={x(index) - bar / 2} width={bar} y={top} height={y(below) - top} fill={COLOURS[cause]} />
          {/each}
          {#if interval}
            <path
              d="M{x(index)} {y(interval[0])}V{y(interval[1])}"
              stroke="var(--ink)"
              stroke-opacity="0.6"
              stroke-width={Math.min(1.5, bar / 4)}
            />
          {/if}
        </g>
        {#if at(slots, index) % labelEvery === 0 && (!index || x(index) + labelWidth / 3 < width)}
          <text x={x(index)} y={HEIGHT - 7} text-anchor="middle">{labelOf(name)}</text>
        {/if}
      {/each}
      {#each shifts as shift (shift.period)}
        {const edge = $derived(x(shift.period) - step / 2)}
        {const isLate = $derived(edge > width - 90)}
        <g class={['shift', hasRisen(shift) ? 'bad' : 'good']}>
          <path d="M{edge} 6V{HEIGHT - BOTTOM}" stroke="var(--tone)" stroke-width="1.5" stroke-dasharray="4 3" />
          <text x={edge} dx={isLate ? -6 : 6} y="16" text-anchor={isLate ? 'end' : 'start'}>
            {hasRisen(shift) ? '▲' : '▼'}
            {sharePercent(shareOf(shift.after))}
          </text>
        </g>
      {/each}
    </svg>
  </div>
  <figcaption class="line small muted">
    {#each causes as cause (cause)}
      <span><i style:background={COLOURS[cause]}></i> {CAUSE_WORDS[cause].title}</span>
    {/each}
    <span>Bars are the flagged share, by cause, and lines its 95% range. Dashes mark a change beyond chance.</span>
  </figcaption>
</figure>

<style>
  svg {
    display: block;
    overflow: visible;
  }
  text {
    fill: var(--muted);
    font-size: 12px;
  }
  .shift text {
    fill: var(--tone);
    font-weight: 600;
  }
  .hover {
    fill: transparent;
  }
  g:hover > .hover {
    fill: var(--well);
  }
  figcaption {
    gap: 0.25rem 1.1rem;
  }
  i {
    display: inline-block;
    width: 0.75em;
    height: 0.75em;
    border-radius: 3px;
  }
</style>
