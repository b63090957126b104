<script lang="ts">
  import { capital, figure } from '../../analysis/wording';
  import { callText } from '../../core/conversation';
  import { evidenceOf, type ClaimEvidence, type Evidence } from '../../core/evidence';
  import { FIELD_NAMES, type Sample } from '../../core/sample';
  import Bar from '../charts/Bar.svelte';
  import Marked from './Marked.svelte';
  import { marked } from '../../analysis/marks';

  interface Props {
    sample: Sample;
    evidence: Evidence[];
    chosen?: ClaimEvidence;
    /** Puts the reference above the passages. */
    referenceFirst: boolean;
    onchoose: (claim: ClaimEvidence) => void;
  }

  const { sample, evidence, chosen, referenceFirst, onchoose }: Props = $props();
  const fields = $derived(
    referenceFirst
      ? (['reference', 'contexts', 'other_answers'] as const)
      : (['contexts', 'reference', 'other_answers'] as const),
  );
  const firstCarried = $derived((sample.contexts?.length ?? 0) - (sample.position?.carried ?? 0));
  /** Those that the passages do not show already. */
  const results = $derived(
    (sample.tool_calls ?? []).flatMap((call, index) =>
      call.result && !call.sifted && !sample.contexts?.includes(call.result)
        ? [{ call, result: call.result, index }]
        : [],
    ),
  );
  let pane: HTMLElement;

  $effect(() => {
    void chosen;
    const lit = pane.querySelector('.lit')?.getBoundingClientRect();
    const { top, bottom, height } = pane.getBoundingClientRect();
    // Scrolls this pane alone, so that the claim stays in sight.
    if (lit && (lit.top < top || lit.bottom > Math.min(bottom, innerHeight)))
      pane.scrollBy({ top: lit.top - top - height / 5, behavior: 'smooth' });
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="card stack pane" aria-label="Sources" tabindex="0" bind:this={pane}>
  {#each fields.filter((field) => sample[field]) as field (field)}
    <h2 class="label">
      {field === 'contexts' && sample.tool_calls ? 'Passages and tool results' : capital(FIELD_NAMES[field])}
    </h2>
    {#each sample[field] ?? [] as text, index (index)}
      {const graded = $derived(
        field === 'contexts' ? evidenceOf(evidence, 'passage').find((passage) => passage.index === index) : undefined,
      )}
      <div class="source">
        {#if field !== 'reference'}<span class="rank figure">{index + 1}</span>{/if}
        <div class="stack tight text">
          {#if field === 'contexts' && index >= firstCarried}<p class="muted small">From an earlier turn</p>{/if}
          {#if graded}
            <p class="line small">
              <span class="pill {graded.useful ? 'good' : 'plain'}">{graded.useful ? 'useful' : 'not useful'}</span>
              <Bar share={graded.grade} tone={graded.useful ? 'good' : 'plain'} /><span class="figure muted">
                {figure(graded.grade)}
              </span>
            </p>
          {/if}
          <Marked blocks={marked(text, field, index, evidence, chosen)} {chosen} {onchoose} />
        </div>
      </div>
    {:else}
      <p class="muted">{sample.position ? 'Nothing was retrieved up to this turn.' : 'Retrieval found nothing.'}</p>
    {/each}
  {:else}
    {#if !results.length}<p class="muted">This row has no passages and no reference.</p>{/if}
  {/each}
  {#if results.length}<h2 class="label">Tool results</h2>{/if}
  {#each results as { call, result, index } (index)}
    <div class="source stack tight text">
      <p class="muted small written">{callText(call)}</p>
      <Marked blocks={marked(result, 'tool_calls', index, evidence, chosen)} {chosen} {onchoose} />
    </div>
  {/each}
  {#each [['Gold passages', sample.reference_contexts], ['Retrieved ids', sample.context_ids], ['Gold ids', sample.reference_context_ids], ['Expected tool calls', sample.reference_tool_calls?.map(callText)]] as const as [title, items] (title)}
    {#if items}<details>
        <summary>{title}</summary>
        <ol>
          {#each items as item, index (index)}<li class="written" dir="auto">{item}</li>{/each}
        </ol>
      </details>{/if}
  {/each}
</section>

<style>
  .source {
    display: flex;
    gap: 0.75em;
  }
  .source + h2 {
    padding-top: 1em;
    border-top: 1px solid var(--line);
  }
  .text {
    flex: 1;
    font-size: 1.07em;
    line-height: 1.6;
  }
  .rank {
    flex: none;
    min-width: 1.8em;
    height: 1.8em;
    margin-top: 0.15em;
    border-radius: 1em;
    background: var(--well);
    color: var(--muted);
    font-size: 0.8em;
    line-height: 1.8;
    text-align: center;
  }
  @container (min-width: 50rem) {
    .pane {
      position: sticky;
      top: 1rem;
      max-height: var(--pane-height, calc(100vh - 2rem));
      overflow: auto;
    }
  }
</style>
