<script lang="ts">
  import { isSamePlace, toneOf, type Stretch } from '../../analysis/marks';
  import { ASIDE_WORDS, verdictWords } from '../../analysis/wording';
  import type { ClaimEvidence } from '../../core/evidence';
  import type { Block } from '../../text/structure/layout';
  import VerdictIcon from './VerdictIcon.svelte';

  interface Props {
    blocks: Block<Stretch[]>[];
    chosen?: ClaimEvidence;
    onchoose?: (claim: ClaimEvidence) => void;
  }

  const { blocks, chosen, onchoose }: Props = $props();

  function press(event: KeyboardEvent, claim: ClaimEvidence): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onchoose?.(claim);
  }
</script>

<!-- White space between the tags would show, and a real button cannot wrap across lines. -->
<!-- prettier-ignore -->
{#snippet words(pieces: Stretch['pieces'])}{#each pieces as { text, accents, looks }, index (index)}{#if accents.length}<mark class={[accents, looks]} title={accents.includes('no_fact') ? ASIDE_WORDS : undefined}>{text}</mark>{:else if looks.length}<svelte:element this={looks.includes('code') ? 'code' : looks.includes('bold') ? 'strong' : 'span'} class={looks}>{text}</svelte:element>{:else}{text}{/if}{/each}{/snippet}

<!-- prettier-ignore -->
{#snippet line(stretches: Stretch[])}{#each stretches as { claim, pieces }, index (index)}{#if claim}<span
  class="claim {toneOf(claim)}"
  role="button"
  tabindex="0"
  title={verdictWords(claim)}
  aria-pressed={isSamePlace(claim.at, chosen?.at)}
  onclick={() => onchoose?.(claim)}
  onkeydown={(event) => press(event, claim)}
>{@render words(pieces)}<span class="icon"><VerdictIcon tone={toneOf(claim)} /></span><span class="unseen">({verdictWords(claim)})</span></span>{:else}{@render words(pieces)}{/if}{/each}{/snippet}

{#snippet all(some: Block<Stretch[]>[])}
  {#each some as block, index (index)}
    {#if block.type === 'list'}
      <svelte:element this={block.start === undefined ? 'ul' : 'ol'} start={block.start} dir="auto">
        {#each block.items as item, position (position)}<li>{@render all(item)}</li>{/each}
      </svelte:element>
    {:else if block.type === 'quote'}
      <blockquote>{@render all(block.blocks)}</blockquote>
    {:else if block.type === 'table'}
      <table dir="auto">
        <tbody>
          {#each block.rows as cells, row (row)}
            <tr>
              {#each cells as cell, column (column)}
                <svelte:element this={row ? 'td' : 'th'}>{@render line(cell)}</svelte:element>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else}
      {#if block.type === 'reasoning'}<p class="label">Reasoning, not scored</p>{/if}
      <p class="written {block.type}-block" dir="auto">{@render line(block.line)}</p>
    {/if}
  {/each}
{/snippet}

<div class="marked">{@render all(blocks)}</div>

<style>
  .marked {
    position: relative;
    font-family: var(--serif);
  }
  .marked > :global(* + *) {
    margin-top: 0.55em;
  }
  :is(ul, ol) {
    margin-bottom: 0;
    padding-inline-start: 1.4em;
  }
  blockquote {
    padding-inline-start: 0.8em;
    border-inline-start: 3px solid var(--line);
  }
  table {
    width: auto;
    border-collapse: collapse;
    font-size: 0.9em;
  }
  .marked table tr > :is(th, td) {
    padding: 0.2em 0.6em;
    border: 1px solid var(--line);
    color: inherit;
    font-size: inherit;
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .marked th,
  .heading-block,
  .bold {
    font-weight: 700;
  }
  .italic {
    font-style: italic;
  }
  .link {
    text-decoration: underline dotted;
  }
  .code,
  .code-block {
    font-family: ui-monospace, monospace;
    font-size: 0.8em;
  }
  .label {
    font-family: var(--sans, system-ui);
  }
  .reasoning-block {
    padding-bottom: 0.55em;
    border-bottom: 1px solid var(--line);
    color: var(--muted);
    font-size: 0.8em;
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
  .no_fact {
    color: var(--muted);
  }
  .absent {
    background: var(--wash, var(--warn-wash));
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
