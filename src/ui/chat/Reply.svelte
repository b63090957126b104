<script lang="ts">
  import { marked } from '../../analysis/marks';
  import type { Metric } from '../../core/metric';
  import type { Cells } from '../../core/score';
  import { getCells } from '../../storage/runs';
  import { route } from '../app/route.svelte';
  import type { Results } from '../results/results.svelte';
  import Marked from '../row/Marked.svelte';
  import Bubble from './Bubble.svelte';

  interface Props {
    results: Results;
    row: number;
    answer?: string;
    metric: Metric;
    /** Its place in the conversation. */
    number: number;
    addressOf: (metric?: string) => string;
  }

  const { results, row, answer = '', metric, number, addressOf }: Props = $props();
  const briefs = $derived(results.rows[row] ?? {});
  const flags = $derived((results.verdicts[row]?.flaggedBy ?? []).map((id) => results.summaryOf(id)));
  let cells = $state.raw<Cells>({});
  const score = $derived(cells[metric.id]?.score);

  $effect(() => {
    void briefs;
    void getCells(results.run.id, row).then((stored) => (cells = stored));
  });
</script>

<Bubble role="assistant">
  <Marked
    blocks={marked(answer, 'answer', 0, score?.status === 'scored' ? score.evidence : [])}
    onchoose={() => route.go(addressOf())}
  />
  <p class="line small">
    <a href={addressOf()}>Open turn {number}</a>
    {#each flags as { metric: { id, about } } (id)}<a class="pill bad" title={id} href={addressOf(id)}>
        Flagged on “{about.title}”
      </a>{/each}
  </p>
</Bubble>
