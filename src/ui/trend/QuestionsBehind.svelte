<script lang="ts">
  import type { Behind } from '../../analysis/production/behind';
  import { count, shortened } from '../../analysis/wording';
  import { address } from '../app/route.svelte';

  const { questions }: Pick<Behind, 'questions'> = $props();
</script>

{#if questions.length}
  <div class="stack tight">
    <h3 class="label">Questions behind it</h3>
    <ul class="bare">
      {#each questions as { question, flagged, runId, row, check } (`${runId} ${row}`)}
        <li>
          <a dir="auto" href={address(`run/${runId}/row/${row + 1}`, { show: check })}>{shortened(question, 200)}</a>
          {#if flagged > 1}<span class="muted small">flagged {count(flagged)} times</span>{/if}
        </li>
      {/each}
    </ul>
  </div>
{/if}
