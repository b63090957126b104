<script lang="ts">
  import { faultWords } from '../../analysis/overview';
  import type { Judgement } from '../../analysis/verdict';
  import { evidenceOf } from '../../core/evidence';
  import type { Setup } from '../../core/run';
  import type { Cells } from '../../core/score';
  import { metricById } from '../../metrics';
  import VerdictMark from '../widgets/VerdictMark.svelte';
  import FoundPassage from './FoundPassage.svelte';

  interface Props {
    judgement: Judgement;
    cells: Cells;
    setup: Setup;
    /** The id of the metric whose evidence is on the screen already. */
    shown: string;
  }

  const { judgement, cells, setup, shown }: Props = $props();
  const coverage = $derived(cells.document_coverage?.score);
  const missed = $derived(
    judgement.cause === 'retrieval' && coverage?.status === 'scored' && shown !== 'document_coverage'
      ? evidenceOf(coverage.evidence, 'document').filter(({ answers }) => answers)
      : [],
  );
</script>

<section class="stack" aria-label="This row’s verdict">
  <p class="line">
    <VerdictMark {judgement} />
    <span class="small">{judgement.flaggedBy.map((id) => `${faultWords(metricById(id, setup))}.`).join(' ')}</span>
  </p>
  {#each missed as entry (entry)}<FoundPassage {entry} />{/each}
</section>
