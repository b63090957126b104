<script lang="ts">
  import type { Snippet } from 'svelte';
  import { percent, verdictWords, workingsLabel } from '../../analysis/wording';
  import { isSupported, type ClaimEvidence } from '../../core/evidence';
  import { unique } from '../../core/lists';
  import { nameOfPlace, type Sample } from '../../core/sample';
  import { readingOfPlace, textOfPlace } from '../../export/evidence-text';
  import { toneOf } from '../../analysis/marks';
  import { plain } from '../../text/structure/plain';
  import VerdictIcon from './VerdictIcon.svelte';

  /** How near to even odds a verdict must be for the card to warn of it. */
  const CLOSE_CALL_PROBABILITY = 0.15;
  const TAGS: Partial<Record<NonNullable<ClaimEvidence['tag']>, string>> = {
    high: 'high severity',
    medium: 'medium severity',
    low: 'low severity',
    relevant_noise: 'not in the reference; from a relevant passage',
    irrelevant_noise: 'not in the reference; from an irrelevant passage',
    uncited: 'no citation',
    least_sure: 'the least sure claim, in an answer that is under your threshold',
  };
  const { claim, sample, children }: { claim: ClaimEvidence; sample: Sample; children?: Snippet } = $props();
  const isCloseCall = $derived(Math.abs(claim.probability - 0.5) < CLOSE_CALL_PROBABILITY);
  const absent = $derived(
    isSupported(claim.verdict) ? [] : unique(claim.absent.map((span) => textOfPlace(sample, { ...claim.at, ...span }))),
  );
</script>

<div class="finding stack {toneOf(claim)}">
  <div class="line apart">
    <strong class="toned"><VerdictIcon tone={toneOf(claim)} /> {verdictWords(claim)}</strong>
    <span class="muted small">
      {percent(claim.probability)} likely to be supported, says {claim.by === 'judge' ? 'the judge' : 'quick mode'}
    </span>
  </div>
  {#if isCloseCall}<p><span class="pill warn">A close call: check this one yourself</span></p>{/if}
  {#if claim.tag && TAGS[claim.tag]}<p><span class="pill">{TAGS[claim.tag]}</span></p>{/if}
  {#if claim.text !== plain(textOfPlace(sample, claim.at))}<p dir="auto">
      <span class="muted">Checked as:</span>
      {claim.text}
    </p>{/if}
  {#each claim.sources.slice(0, 1) as place (place)}
    <blockquote class="stack tight">
      <span class="muted small">
        {claim.verdict === 'not_mentioned' ? 'The closest sentence, in' : 'From'}
        {nameOfPlace(sample, place)}
      </span>
      <p dir="auto">{readingOfPlace(sample, place)}</p>
    </blockquote>
  {:else}
    <p class="muted small">No sentence in the source comes close.</p>
  {/each}
  {#if claim.workings}
    <p class="small"><span class="muted">{workingsLabel(claim)}:</span> <bdi>{claim.workings.join('; ')}</bdi></p>
  {/if}
  {#if absent.length}
    <p class="line small">
      <span class="muted">Words to look at:</span>{#each absent as word (word)}<bdi class="pill">
          {word}
        </bdi>{/each}
    </p>
  {/if}
  {@render children?.()}
</div>

<style>
  .finding {
    gap: 0.6em;
    padding: 0.85em 1em;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--paper);
  }
  blockquote {
    padding-inline-start: 0.8em;
    border-inline-start: 3px solid var(--accent);
  }
  blockquote p {
    font: 1.07em/1.5 var(--serif);
  }
</style>
