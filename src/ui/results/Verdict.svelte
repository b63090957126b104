<script lang="ts">
  import { stanceOn } from '../../analysis/overview';
  import { winRate, type Summary } from '../../analysis/summary';
  import { plural, verdict, winSentence } from '../../analysis/wording';
  import Tally from '../charts/Tally.svelte';
  import Questions from './Questions.svelte';
  import type { Results } from './results.svelte';

  interface Props {
    results: Results;
    summaries: Summary[];
    lead: Summary;
    onchoose?: (metric: string) => void;
  }

  const { results, summaries, lead, onchoose }: Props = $props();
  const wins = $derived(winRate(results.rows));
  const isContest = $derived(wins && lead.metric.id === 'pairwise');
  const stance = $derived(stanceOn(results.rows, results.summaries));
</script>

<section class="stack whole" data-tour="verdict" aria-label="Verdict">
  <div class="line apart verdict">
    <div class="stack words">
      {#if stance}<p class="line stance">
          <span class="label">Can we trust these answers?</span> <strong>{stance.answer}</strong>
        </p>{/if}
      <h1>{wins && isContest ? winSentence(wins) : verdict(lead)}</h1>
      {#if wins && !isContest}<p>{winSentence(wins)}</p>{/if}
      <p class="muted">
        {#if lead.declined}{plural(lead.declined, 'other')} declined to answer.{/if}
        {stance?.detail}
        {#if isContest}This is a judge’s opinion, and a tie counts as half a win.{/if}
      </p>
    </div>
    {#if lead.scored > 1 && !isContest}<Tally flagged={lead.flagged} total={lead.scored} />{/if}
  </div>
  {#if lead.scored && !isContest}<Questions {results} {summaries} {lead} {onchoose} />{/if}
</section>

<style>
  .whole {
    gap: 1.1em;
  }
  .verdict {
    gap: 1rem 3rem;
  }
  .words {
    flex: 1 1 24em;
    gap: 0.45em;
    max-width: 52em;
  }
  .stance {
    align-items: baseline;
    gap: 0 0.8em;
    font-size: 1.1em;
  }
  h1 {
    font-size: var(--verdict-size, clamp(1.5rem, 1.1rem + 1.5vw, 2.2rem));
  }
</style>
