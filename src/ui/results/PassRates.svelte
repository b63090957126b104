<script lang="ts">
  import { passRates, passRateWords, steadinessSentence } from '../../analysis/versions/steadiness';
  import { at } from '../../core/lists';
  import type { Results } from './results.svelte';

  const { results }: { results: Results } = $props();
  const { previews, verdicts, run } = $derived(results);
  const rates = $derived(passRates(previews, verdicts));
  const MARKS = { passed: ['good', '✓'], flagged: ['bad', '✕'], unchecked: ['plain', '?'] };
  let listed = $state(8);
</script>

{#if rates.length}
  <section class="stack" aria-label="Pass rates">
    <h2>How steady is it?</h2>
    <p class="muted">{steadinessSentence(rates)}</p>
    <div class="card flush">
      <table>
        <thead><tr><th>Question</th><th>Pass rate</th><th>Each try</th></tr></thead>
        <tbody>
          {#each rates.slice(0, listed) as rate (rate.rows[0])}
            {const { id, question } = $derived(at(previews, at(rate.rows, 0)))}
            <tr>
              <td dir="auto">{question ?? `Row ${id}`}</td>
              <td class="figure">{passRateWords(rate)}</td>
              <td>
                {#each rate.rows as row, index (row)}
                  {const { verdict } = $derived(at(verdicts, row))}
                  <a
                    class="pill {MARKS[verdict][0]}"
                    href="#/run/{run.id}/row/{row + 1}"
                    aria-label="Try {index + 1}: {verdict}"
                  >
                    {MARKS[verdict][1]}
                  </a>
                {/each}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    {#if rates.length > listed}<p><button class="button" onclick={() => (listed *= 4)}>Show more</button></p>{/if}
  </section>
{/if}

<style>
  a {
    margin: 0.1em;
    text-decoration: none;
  }
</style>
