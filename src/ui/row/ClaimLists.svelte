<script lang="ts">
  import { percent } from '../../analysis/wording';
  import { isSupported, type ClaimEvidence } from '../../core/evidence';
  import { toneOf } from '../../analysis/marks';
  import VerdictIcon from './VerdictIcon.svelte';

  type List = [title: string, holds: (claim: ClaimEvidence) => boolean];
  const SIDES: List[] = [
    ['In both (TP)', ({ tag }) => tag === 'tp'],
    ['Only in the answer (FP)', ({ tag }) => tag === 'fp'],
    ['Only in the reference (FN)', ({ tag }) => tag === 'fn'],
  ];
  const POINTS: List[] = [
    ['Key points covered', ({ verdict }) => isSupported(verdict)],
    ['Key points missed', ({ verdict }) => !isSupported(verdict)],
  ];

  const {
    claims,
    chosen,
    onchoose,
  }: { claims: ClaimEvidence[]; chosen?: ClaimEvidence; onchoose: (claim: ClaimEvidence) => void } = $props();
  const lists = $derived(
    SIDES.some(([, holds]) => claims.some(holds))
      ? SIDES
      : claims.some(({ at }) => at.field === 'reference')
        ? POINTS
        : [],
  );
</script>

{#if lists.length}
  <div class="grid lists">
    {#each lists as [title, holds] (title)}
      <section class="card stack" aria-label={title}>
        <h2 class="label">{title}</h2>
        {#each claims.filter(holds) as claim (claim)}
          <button class={toneOf(claim)} aria-pressed={claim === chosen} onclick={() => onchoose(claim)}>
            <VerdictIcon tone={toneOf(claim)} />
            <span dir="auto">
              {claim.text}
              {#if claim.credit && claim.credit < 1}<span class="muted small">
                  ({percent(claim.credit)} credited)
                </span>{/if}
            </span>
          </button>
        {:else}
          <p class="muted">None</p>
        {/each}
      </section>
    {/each}
  </div>
{/if}

<style>
  .lists {
    --least: 14rem;
  }
  section {
    gap: 0.35rem;
  }
  button {
    display: flex;
    gap: 0.5rem;
    margin-inline: -0.5rem;
    padding: 0.35rem 0.5rem;
    border: 0;
    border-radius: 8px;
    background: none;
    text-align: start;
    overflow-wrap: anywhere;
  }
  button :global(svg) {
    margin-top: 0.2em;
  }
  button:hover,
  button[aria-pressed='true'] {
    background: var(--wash);
  }
</style>
