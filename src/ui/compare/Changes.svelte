<script lang="ts">
  import type { Side } from '../../analysis/compare';
  import { count } from '../../analysis/wording';
  import { route } from '../app/route.svelte';
  import SideBySide from './SideBySide.svelte';
  import type { Shown } from './sides';

  interface Props {
    title: string;
    /** The first that has a row is open at first. */
    lists: { key: string; name: string; rows: Shown[] }[];
    sides: [Side, Side];
    /** The name under which the address holds the open list. */
    query: string;
  }

  const PAGE = 5;
  const { title, lists, sides, query }: Props = $props();
  const open = $derived(
    lists.find(({ key }) => key === route.query[query]) ?? lists.find(({ rows }) => rows.length) ?? lists[0],
  );
  /** In the address, so that Back finds the list as long as it was. */
  const sizeQuery = $derived(`${query}-listed`);
  const listed = $derived(route.number(sizeQuery) ?? PAGE);
</script>

<section class="stack" aria-label={title}>
  <div class="line">
    <h3>{title}</h3>
    {#each lists as { key, name, rows } (key)}
      <button
        class="button chip"
        aria-pressed={open?.key === key}
        onclick={() => route.go(route.with({ [query]: key, [sizeQuery]: undefined }))}
      >
        {name}
        {count(rows.length)}
      </button>
    {/each}
  </div>
  {#each open?.rows.slice(0, listed) ?? [] as shown (shown)}
    <SideBySide {shown} {sides} />
  {:else}
    <p class="muted">There are none.</p>
  {/each}
  {#if open && open.rows.length > listed}<p>
      <button class="button" onclick={() => route.replace(route.with({ [sizeQuery]: 3 * listed }))}>Show more</button>
    </p>{/if}
</section>
