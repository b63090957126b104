<script lang="ts">
  import { marked } from '../../analysis/marks';
  import { getCells } from '../../storage/runs';
  import { address, route } from '../app/route.svelte';
  import Marked from '../row/Marked.svelte';

  const { runId, row, metric, answer = '' }: { runId: string; row: number; metric: string; answer?: string } = $props();
  const showEvidence = (): void => route.go(address(`run/${runId}/row/${row + 1}`, { metric }));
</script>

{#await getCells(runId, row)}
  <Marked blocks={marked(answer)} />
{:then { [metric]: cell }}
  {const evidence = $derived(cell?.score.status === 'scored' ? cell.score.evidence : [])}
  <Marked blocks={marked(answer, 'answer', 0, evidence)} onchoose={showEvidence} />
{/await}
