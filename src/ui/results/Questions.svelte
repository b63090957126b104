<script lang="ts">
  import { faultWords } from '../../analysis/overview';
  import { reliabilitySentences } from '../../analysis/reliability';
  import { correctedSentence } from '../../analysis/reviews';
  import { flagsByCheck, samplingSentence, type Tally } from '../../analysis/tally';
  import { count, shortened, titleAndId } from '../../analysis/wording';
  import { address } from '../app/route.svelte';
  import type { Results } from './results.svelte';

  interface Props {
    results: Results;
    tally: Tally;
    /** Takes the id of a check. Without it the faults cannot be chosen. */
    onchoose?: (check: string) => void;
  }

  const FAULTS_SHOWN = 4;
  const { results, tally, onchoose }: Props = $props();
  const faults = $derived(flagsByCheck(tally));
  const [topic] = $derived(results.fixes);
  /** The check that most of the verdict rests on. */
  const main = $derived(results.summaryOf(faults[0]?.id ?? tally.checks.deciding[0]));
  const { agreement, from } = $derived(results.agreementOn(main));
  const corrected = $derived(correctedSentence(agreement, from !== undefined));
  const errorsOf = (id: string): string[] => reliabilitySentences(id, results.run.setup, results.dataset);
  const [opinion, errors, ...more] = $derived(errorsOf(main.metric.id));
  const others = $derived(
    tally.checks.deciding
      .slice(0, 2 * FAULTS_SHOWN)
      .map((id) => ({ metric: results.summaryOf(id).metric, sentence: errorsOf(id)[1] }))
      .filter(({ metric, sentence }) => sentence && metric.id !== main.metric.id),
  );
  const about = $derived(tally.checks.deciding.length > 1 ? `${titleAndId(main.metric)}: ` : '');
</script>

<div class="grid questions">
  <section class="stack" aria-label="What goes wrong most?">
    <h2 class="label">What goes wrong most?</h2>
    <ol class="bare stack tight">
      {#each faults.slice(0, FAULTS_SHOWN) as { id, flagged, checked } (id)}
        {const { metric } = $derived(results.summaryOf(id))}
        <li class="line apart">
          <span title={titleAndId(metric)}>{faultWords(metric)}</span>
          {#if onchoose}
            <button class="button chip" title="Show these rows" onclick={() => onchoose(id)}>
              {count(flagged)} of {count(checked)}
            </button>
          {:else}
            <strong class="figure">{count(flagged)} of {count(checked)}</strong>
          {/if}
        </li>
      {:else}
        <li>Nothing was flagged.</li>
      {/each}
    </ol>
    {#if topic}
      <p class="muted small">
        The topic that goes wrong most, in {count(topic.bad.length)} rows, is questions like “<bdi>
          {shortened(topic.question, 120)}
        </bdi>”
      </p>
    {/if}
  </section>
  <section class="stack" aria-label="How sure is this?">
    <h2 class="label">How sure is this?</h2>
    <p>{samplingSentence(tally)}</p>
    {#if corrected && tally.noun !== 'conversation'}<p><strong>{about}{corrected}</strong></p>{/if}
    <p class="muted small">{errors ? `${opinion} ${about}${errors}` : `${about}${opinion}`}</p>
    {#if !corrected && tally.flagged && onchoose}
      <p class="small">
        <a href={address(`run/${results.run.id}/review`, about ? { metric: main.metric.id } : {})}>Review a sample</a> to
        learn how many are truly bad.
      </p>
    {/if}
    {#if more.length || others.length}
      <details class="muted small">
        <summary>More about its errors</summary>
        <p>{more.join(' ')}</p>
        {#each others as { metric, sentence } (metric.id)}<p>{titleAndId(metric)}: {sentence}</p>{/each}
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
