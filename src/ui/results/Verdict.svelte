<script lang="ts">
  import { correctedSentence } from '../../analysis/reviews';
  import { winRate } from '../../analysis/summary';
  import { asides, headline, stanceOn, type Tally as Counts } from '../../analysis/tally';
  import { winSentence } from '../../analysis/wording';
  import Tally from '../charts/Tally.svelte';
  import Questions from './Questions.svelte';
  import type { Results } from './results.svelte';

  interface Props {
    results: Results;
    tally: Counts;
    onchoose?: (check: string) => void;
  }

  const { results, tally, onchoose }: Props = $props();
  const wins = $derived(winRate(results.rows));
  const isContest = $derived(wins && !tally.checks.deciding.length && results.lead?.metric.id === 'pairwise');
  const stance = $derived(stanceOn(tally));
  /** Where no row has a verdict, labels still correct the rate of the leading score. */
  const labelled = $derived(!tally.checked && results.lead ? results.agreementOn(results.lead) : undefined);
  const corrected = $derived(labelled && correctedSentence(labelled.agreement, labelled.from !== undefined));
</script>

<section class="stack whole" data-tour="verdict" aria-label="Verdict">
  <div class="line apart verdict">
    <div class="stack words">
      {#if stance}<p class="line stance">
          <span class="label">Can we trust these answers?</span> <strong>{stance}</strong>
        </p>{/if}
      <h1>{wins && isContest ? winSentence(wins) : headline(tally, results.summaries)}</h1>
      {#if wins && !isContest}<p>{winSentence(wins)}</p>{/if}
      <p class="muted">
        {isContest ? 'This is a judge’s opinion, and a tie counts as half a win.' : asides(tally).join(' ')}
      </p>
    </div>
    {#if tally.checked > 1}<Tally flagged={tally.flagged} total={tally.checked} />{/if}
  </div>
  {#if tally.checked}<Questions {results} {tally} {onchoose} />{:else if corrected}<p>{corrected}</p>{/if}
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
