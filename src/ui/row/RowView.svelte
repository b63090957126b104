<script lang="ts">
  import type { Snippet } from 'svelte';
  import { capital, figure } from '../../analysis/wording';
  import { evidenceOf, type ClaimEvidence } from '../../core/evidence';
  import type { Metric } from '../../core/metric';
  import type { Sample } from '../../core/sample';
  import type { Score } from '../../core/score';
  import Calls from '../chat/Calls.svelte';
  import History from '../chat/History.svelte';
  import Notice from '../widgets/Notice.svelte';
  import ClaimCard from './ClaimCard.svelte';
  import ClaimLists from './ClaimLists.svelte';
  import Findings from './Findings.svelte';
  import Marked from './Marked.svelte';
  import { isSamePlace, marked, weakest } from '../../analysis/marks';
  import Sources from './Sources.svelte';

  interface Props {
    sample: Sample;
    metric: Metric;
    score: Score | undefined;
    /** Set where the earlier turns are on the screen already. */
    isInChat?: boolean;
    /** Set where there is a score, but it must not be shown. */
    isBlind?: boolean;
    /** Shown in each claim's card; the number is the claim's position in the evidence. */
    underClaim?: Snippet<[ClaimEvidence, number]>;
    /** Shown under the findings. */
    children?: Snippet;
  }

  const { sample, metric, score, isInChat, isBlind, underClaim, children }: Props = $props();
  const evidence = $derived(score?.status === 'scored' && !isBlind ? score.evidence : []);
  const claims = $derived(evidenceOf(evidence, 'claim'));
  let picked = $state.raw<{ sample: Sample; claim: ClaimEvidence }>();
  const chosen = $derived(
    claims.find(
      ({ at, text }) => picked?.sample === sample && isSamePlace(at, picked.claim.at) && text === picked.claim.text,
    ) ?? weakest(claims),
  );
  const onchoose = (claim: ClaimEvidence): void => void (picked = { sample, claim });
  const parts = $derived(
    Object.entries((score?.status === 'scored' && score.parts) || {}).map(
      ([name, value]) =>
        `${name.length < 3 ? name.toUpperCase() : name.replaceAll('_', ' ')} ${Number.isInteger(value) ? value : figure(value)}`,
    ),
  );
</script>

<div class="stack whole" data-tour="evidence">
  {#if sample.history?.length && !isInChat}
    <details>
      <summary>Earlier in the conversation</summary>
      <History history={sample.history} {evidence} {chosen} />
    </details>
  {/if}
  <Calls calls={sample.tool_calls} {evidence} />
  <div class="panes">
    <section class="card stack" aria-label="Answer">
      {#if sample.answer}
        <h2 class="label">{sample.answer_b ? 'Answer A' : 'Answer'}</h2>
        <div class="answer">
          <Marked blocks={marked(sample.answer, 'answer', 0, evidence, chosen)} {chosen} {onchoose} />
        </div>
      {/if}
      {#if sample.answer_b}<h2 class="label">Answer B</h2>
        <div class="answer"><Marked blocks={marked(sample.answer_b)} /></div>{/if}
      <div class="stack" aria-live="polite">
        {#each claims.filter(({ at }) => isSamePlace(at, chosen?.at)) as claim (claim)}
          <ClaimCard {claim} {sample}>
            {#each evidenceOf(evidence, 'feedback').filter((one) => one.claim?.start === claim.at.start) as reason (reason)}
              <p dir="auto"><span class="muted">The judge, asked afterwards:</span> {reason.text}</p>
            {/each}
            {@render underClaim?.(claim, evidence.indexOf(claim))}
          </ClaimCard>
        {/each}
      </div>
      <Findings {evidence} {sample} />
      {#if isBlind}
        <p class="muted small">The checker’s verdict is hidden, so that it cannot sway yours.</p>
      {:else if !score}
        <Notice>This row has not been scored yet.</Notice>
      {:else if score.status !== 'scored'}
        <Notice tone={score.status === 'failed' ? 'bad' : 'info'}>{capital(score.status)}. {score.detail}</Notice>
      {:else}
        <p class="muted small">
          {metric.about.title}: <strong>{figure(score.value)}</strong>{score.band ? ` (${score.band})` : ''}, {score.pass
            ? 'passes'
            : 'flagged'}.
          {#if parts.length}{capital(parts.join(', '))}.{/if}
          {#if claims.length > 1}Choose a marked sentence to see its source.{/if}
        </p>
      {/if}
      {@render children?.()}
    </section>
    <Sources {sample} {evidence} {chosen} {onchoose} referenceFirst={metric.needs.includes('reference')} />
  </div>
  <ClaimLists {claims} {chosen} {onchoose} />
</div>

<style>
  .whole {
    gap: 1rem;
    container-type: inline-size;
  }
  .panes {
    display: grid;
    grid-template-columns: 100%;
    align-items: start;
    gap: 1rem;
  }
  .answer {
    font: 1.25em/1.75 var(--serif);
  }
  [aria-live]:empty {
    display: none;
  }
  @container (min-width: 50rem) {
    .panes {
      grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    }
  }
</style>
