<script lang="ts">
  import { faultsIn, samplingSentence } from '../../analysis/overview';
  import { reliabilitySentences } from '../../analysis/reliability';
  import { correctedSentence } from '../../analysis/reviews';
  import type { Summary } from '../../analysis/summary';
  import { count } from '../../analysis/wording';
  import { address } from '../app/route.svelte';
  import type { Results } from './results.svelte';

  interface Props {
    results: Results;
    summaries: Summary[];
    lead: Summary;
    /** Without it the faults cannot be chosen. */
    onchoose?: (metric: string) => void;
  }

  const FAULTS_SHOWN = 3;
  const { results, summaries, lead, onchoose }: Props = $props();
  const faults = $derived(faultsIn(summaries));
  const [topic] = $derived(results.fixes.filter(({ flagged }) => flagged.length > 1));
  const { agreement, from } = $derived(results.agreementOn(lead));
  const corrected = $derived(correctedSentence(agreement, from !== undefined));
  const [opinion, errors, ...more] = $derived(reliabilitySentences(lead.metric.id, results.run.setup, results.dataset));
</script>

<div class="grid questions">
  <section class="stack" aria-label="What goes wrong most?">
    <h2 class="label">What goes wrong most?</h2>
    <ol class="bare stack tight">
      {#each faults.slice(0, FAULTS_SHOWN) as { metric, words, flagged, scored } (metric)}
        <li class="line apart">
          <span>{words}</span>
          {#if onchoose}
            <button class="button chip" title="Show these rows" onclick={() => onchoose(metric)}>
              {count(flagged)} of {count(scored)}
            </button>
          {:else}
            <strong class="figure">{count(flagged)} of {count(scored)}</strong>
          {/if}
        </li>
      {:else}
        <li>Nothing was flagged.</li>
      {/each}
    </ol>
    {#if topic}
      <p class="muted small">
        The topic with most flags, {count(topic.flagged.length)}, is questions that mention “<bdi>{topic.name}</bdi>”.
      </p>
    {/if}
  </section>
  <section class="stack" aria-label="How sure is this?">
    <h2 class="label">How sure is this?</h2>
    <p>{samplingSentence(lead)}</p>
    {#if corrected && !lead.countsConversations}<p><strong>{corrected}</strong></p>{/if}
    <p class="muted small">{opinion} {errors}</p>
    {#if !corrected && lead.flagged && onchoose}
      <p class="small">
        <a href={address(`run/${results.run.id}/review`)}>Review a sample</a> to learn how many are truly bad.
      </p>
    {/if}
    {#if more.length}
      <details class="muted small">
        <summary>More about its errors</summary>
        {more.join(' ')}
      </details>
    {/if}
  </section>
</div>

<style>
  .questions {
    --least: 22em;
    gap: 1.25em 3em;
  }
  section {
    gap: 0.45em;
    padding-top: 0.8em;
    border-top: 1px solid var(--line);
  }
  li {
    flex-wrap: nowrap;
  }
  li > :last-child {
    flex: none;
  }
</style>
