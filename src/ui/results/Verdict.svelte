<script lang="ts">
  import { reliability } from '../../analysis/reliability';
  import { correctedSentence } from '../../analysis/reviews';
  import { winRate, type Summary } from '../../analysis/summary';
  import { plural, verdict, winSentence } from '../../analysis/wording';
  import Tally from '../charts/Tally.svelte';
  import type { Results } from './results.svelte';

  const { results, lead }: { results: Results; lead: Summary } = $props();
  const { agreement, from } = $derived(results.agreementOn(lead));
  const corrected = $derived(correctedSentence(agreement, from !== undefined));
  const wins = $derived(winRate(results.rows));
  const isContest = $derived(wins && lead.metric.id === 'pairwise');
</script>

<section class="line apart verdict" data-tour="verdict" aria-label="Verdict">
  <div class="stack words">
    <h1>{wins && isContest ? winSentence(wins) : verdict(lead)}</h1>
    {#if wins && !isContest}<p>{winSentence(wins)}</p>{/if}
    {#if corrected && !lead.countsConversations}<p><strong>{corrected}</strong></p>{/if}
    {#if lead.scored}
      <p class="muted">
        {#if lead.declined}{plural(lead.declined, 'other')} declined to answer.{/if}
        {reliability(lead.metric.id, results.run.setup, results.dataset)}
      </p>
    {/if}
  </div>
  {#if lead.scored > 1 && !isContest}<Tally flagged={lead.flagged} total={lead.scored} />{/if}
</section>

<style>
  .verdict {
    gap: 1rem 3rem;
  }
  .words {
    flex: 1 1 24em;
    max-width: 52em;
  }
  h1 {
    font-size: var(--verdict-size, clamp(1.6rem, 1.2rem + 1.6vw, 2.4rem));
  }
</style>
