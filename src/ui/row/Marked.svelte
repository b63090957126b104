<script lang="ts">
  import { VERDICT_WORDS } from '../../analysis/words';
  import type { ClaimEvidence } from '../../core/evidence';
  import { isSamePlace, toneOf, type Stretch } from './marks';
  import VerdictIcon from './VerdictIcon.svelte';

  const {
    stretches,
    chosen,
    onchoose,
  }: { stretches: Stretch[]; chosen?: ClaimEvidence; onchoose: (claim: ClaimEvidence) => void } = $props();

  function press(event: KeyboardEvent, claim: ClaimEvidence): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onchoose(claim);
  }
</script>

<!-- White space between the tags would show, and a real button cannot wrap across lines. -->
<!-- prettier-ignore -->
{#snippet words(pieces: Stretch['pieces'])}{#each pieces as { text, accents }, index (index)}{#if accents.length}<mark class={accents}>{text}</mark>{:else}{text}{/if}{/each}{/snippet}

<!-- prettier-ignore -->
<p class="written" dir="auto">{#each stretches as { claim, pieces }, index (index)}{#if claim}<span
  class="claim {toneOf(claim)}"
  role="button"
  tabindex="0"
  title={VERDICT_WORDS[claim.verdict]}
  aria-pressed={isSamePlace(claim.at, chosen?.at)}
  onclick={() => onchoose(claim)}
  onkeydown={(event) => press(event, claim)}
>{@render words(pieces)}<span class="icon"><VerdictIcon tone={toneOf(claim)} /></span><span class="unseen">({VERDICT_WORDS[claim.verdict]})</span></span>{:else}{@render words(pieces)}{/if}{/each}</p>

<style>
  p {
    position: relative;
    font-family: var(--serif);
  }
  .claim {
    padding-block: 0.1em;
    border-radius: 4px;
    text-decoration: underline 1.5px color-mix(in srgb, var(--tone) 55%, transparent);
    text-underline-offset: 0.3em;
    cursor: pointer;
  }
  .claim.warn {
    text-decoration: underline dashed 1.5px var(--tone);
  }
  .claim.bad {
    text-decoration: underline wavy 1.5px var(--tone);
  }
  .claim:hover,
  .claim[aria-pressed='true'] {
    background: var(--wash);
  }
  .claim :global(svg) {
    margin-inline: 0.3em 0.1em;
    font-size: 0.8em;
  }
  /* Keeps the icon on the line of the last word. */
  .icon {
    white-space: nowrap;
  }
  .icon::before {
    content: '\2060';
  }
  .unseen {
    user-select: none;
  }
  mark {
    border-radius: 3px;
    background: none;
    color: inherit;
  }
  .lit {
    padding-block: 0.12em;
    background: var(--accent-wash);
    box-shadow: 0 2px var(--accent);
  }
  .absent {
    color: var(--tone, var(--warn));
    font-weight: 700;
  }
  .found {
    background: var(--good-wash);
    text-decoration: underline var(--good);
  }
  .hedge,
  .refusal {
    background: var(--well);
    text-decoration: underline dotted;
  }
  .absolute {
    background: var(--warn-wash);
    text-decoration: underline double var(--warn);
  }
  .conflict {
    background: var(--bad-wash);
    text-decoration: underline wavy var(--bad);
  }
</style>
