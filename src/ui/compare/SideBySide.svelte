<script lang="ts">
  import { causeNameOf } from '../../analysis/causes';
  import type { Side } from '../../analysis/compare';
  import { editSentence, outcomeWords } from '../../analysis/versions/decision';
  import { editsBetween } from '../../analysis/versions/edits';
  import { at } from '../../core/lists';
  import { evidenceIn } from '../../export/row-evidence';
  import { getSample } from '../../storage/datasets';
  import { getCells } from '../../storage/runs';
  import { address, route } from '../app/route.svelte';
  import Marked from '../row/Marked.svelte';
  import ScoreMark from '../widgets/ScoreMark.svelte';
  import type { Shown } from './sides';

  const TONES = { good: 'good', refusal: 'warn', bad: 'bad', unchecked: 'plain' };
  const { shown, sides }: { shown: Shown; sides: [Side, Side] } = $props();
  const { pair, metric, move } = $derived(shown);
  const { question, id } = $derived(at(sides[1].previews, pair[1]));
  const loading = $derived(
    Promise.all(
      sides.map(async ({ run }, index) => ({
        sample: await getSample(run.datasetId, at(pair, index)),
        cells: await getCells(run.id, at(pair, index)),
      })),
    ),
  );
</script>

<article class="card stack">
  <h4 dir="auto">{question ?? `Row ${id}`}</h4>
  {#await loading then stored}
    <div class="grid">
      {#each sides as { run, rows }, index (index)}
        {const tries = $derived(index ? move?.after : move?.before)}
        {const link = $derived(address(`run/${run.id}/row/${at(pair, index) + 1}`, { metric }))}
        {const { before, answer, findings } = $derived(
          evidenceIn(at(stored, index), metric, tries && causeNameOf(tries.outcome)),
        )}
        <div class="stack tight">
          <p class="line small">
            <span class="label">{index ? 'After' : 'Before'}</span>
            {#if tries}
              <span class="pill {TONES[tries.outcome.grade ?? 'unchecked']}">{outcomeWords(tries)}</span>
            {:else}
              <ScoreMark score={rows[at(pair, index)]?.[metric]} />
            {/if}
            <a href={link}>Evidence</a>
          </p>
          {#each before as line, place (place)}<p class="muted small" dir="auto">{line}</p>{/each}
          <div class="answer"><Marked blocks={answer} onchoose={() => route.go(link)} /></div>
          {#each findings as { label, text, source, workings }, place (place)}
            <p class="finding small">
              {#if label}<strong>{label}:</strong>{/if}
              <bdi>{text}</bdi>
              {#if source}<span class="muted">Closest source: <bdi>{source}</bdi></span>{/if}
              {#if workings}<span class="muted">{workings}</span>{/if}
            </p>
          {/each}
        </div>
      {/each}
    </div>
    {#each editsBetween(at(stored, 0).sample, at(stored, 1).sample) as edit, place (place)}
      <p class={['small', edit.of === 'search' ? 'muted' : 'edit warn']} dir="auto">{editSentence(edit)}</p>
    {/each}
  {/await}
</article>

<style>
  article {
    overflow-wrap: anywhere;
  }
  h4 {
    margin: 0;
    font-size: var(--question-size, 1em);
    font-weight: 600;
  }
  .grid {
    gap: 1rem 2rem;
  }
  .answer {
    margin-block: 0.2em;
    font: 1.07em/1.55 var(--serif);
  }
  .finding {
    padding-inline-start: 0.7em;
    border-inline-start: 2px solid var(--line);
  }
  .finding span {
    display: block;
  }
  .edit {
    padding: 0.4em 0.8em;
    border-radius: 8px;
    background: var(--wash);
  }
</style>
