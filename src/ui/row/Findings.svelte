<script lang="ts">
  import { figure, percent } from '../../analysis/wording';
  import { evidenceOf, type Evidence } from '../../core/evidence';
  import type { Sample } from '../../core/sample';
  import { speakerOf, textOfPlace } from '../../export/evidence-text';
  import Bar from '../charts/Bar.svelte';
  import FoundPassage from './FoundPassage.svelte';
  import Levels from './Levels.svelte';
  import VerdictIcon from './VerdictIcon.svelte';

  /** Every kind of evidence but claims and passages, which are shown in their texts. */
  const { evidence, sample }: { evidence: Evidence[]; sample: Sample } = $props();
  const [entities, markers] = $derived([evidenceOf(evidence, 'entity'), evidenceOf(evidence, 'marker')]);
  const wordLists = $derived([
    ['Found in the passages', 'good', entities.filter(({ found }) => found)],
    ['Missed', 'bad', entities.filter(({ found }) => !found)],
    ['Hedges', 'plain', markers.filter(({ type }) => type === 'hedge')],
    ['Absolutes', 'warn', markers.filter(({ type }) => type === 'absolute')],
    ['Declines with', 'plain', markers.filter(({ type }) => type === 'refusal')],
  ] as const);
</script>

{#each wordLists as [title, tone, words] (title)}
  {#if words.length}
    <p class="line">
      <span class="muted">{title}:</span>{#each words as word (word)}<bdi class="pill {tone}">{word.text}</bdi>{/each}
    </p>
  {/if}
{/each}
{#if markers.some(({ type }) => type === 'no_fact')}
  <p class="muted small">Sentences in grey hold no fact, so they count neither way.</p>
{/if}
{#each evidence as entry (entry)}
  {#if entry.kind === 'citation'}
    <p>
      <VerdictIcon tone={entry.supported ? 'good' : 'bad'} /> <strong>{entry.marker}</strong>
      {entry.supported ? 'backs' : entry.passages.length ? 'does not back' : 'points to no passage, in'}
      <bdi class="muted">“{textOfPlace(sample, entry.claim)}”</bdi>
    </p>
  {:else if entry.kind === 'conflict'}
    <div class="stack tight">
      <p>
        <VerdictIcon tone="bad" /> <strong>{entry.at.length > 1 ? 'These disagree' : 'This does not follow'}</strong>
        <span class="muted small">{percent(entry.probability)} likely</span>
      </p>
      {#each entry.at as place (place)}<p class="muted" dir="auto">
          “{textOfPlace(sample, place)}”{speakerOf(sample, place)}
        </p>{/each}
    </div>
  {:else if entry.kind === 'step'}
    <div class="stack tight">
      <p class="written"><VerdictIcon tone={entry.sound ? 'good' : 'bad'} /> {entry.text}</p>
      {#each entry.at.filter(({ field }) => field !== 'answer') as place (place)}<p class="muted" dir="auto">
          “{textOfPlace(sample, place)}”{speakerOf(sample, place)}
        </p>{/each}
    </div>
  {:else if entry.kind === 'comparison'}
    <div class="comparison">
      <div>
        <p class="muted small">{entry.label}</p>
        <p class="written" dir="auto">{entry.text}</p>
      </div>
      <Bar share={entry.value} /><span class="figure">{figure(entry.value)}</span>
    </div>
  {:else if entry.kind === 'document'}
    <FoundPassage {entry} />
  {:else if entry.kind === 'levels'}
    <Levels {entry} />
  {:else if entry.kind === 'feedback' && !entry.claim}
    <blockquote>
      <p class="muted small">The judge’s feedback, written {entry.written} the score</p>
      <p class="written" dir="auto">{entry.text}</p>
    </blockquote>
  {:else if entry.kind === 'note'}
    <p class="muted">{entry.text}</p>
  {/if}
{/each}

<style>
  .comparison {
    display: grid;
    grid-template-columns: 1fr 4rem auto;
    align-items: center;
    gap: 0.75rem;
  }
  blockquote {
    padding-inline-start: 0.8em;
    border-inline-start: 3px solid var(--accent);
  }
</style>
