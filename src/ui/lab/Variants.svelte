<script lang="ts">
  import { plural } from '../../analysis/wording';
  import { library } from '../app/library.svelte';
  import { address } from '../app/route.svelte';
  import { bench } from './bench.svelte';

  const variants = $derived(
    library.datasets
      .toReversed()
      .flatMap(({ recipe, ...dataset }) =>
        recipe ? [{ ...dataset, recipe, run: library.runs.find(({ datasetId }) => datasetId === dataset.id) }] : [],
      ),
  );
  const runs = $derived(variants.flatMap(({ run }) => run?.id ?? []));
</script>

{#if variants.length}
  <section class="stack" aria-label="Variants">
    <div class="line apart">
      <h2>Variants</h2>
      {#if runs.length > 1}<a class="button" href={address('compare', { runs: runs.join() })}>Compare them</a>{/if}
    </div>
    {#each variants as { id, name, rowCount, recipe, run } (id)}
      <article class="card line apart">
        <div>
          <h3 dir="auto">{name}</h3>
          <p class="muted small">{plural(rowCount, 'question')} on {plural(recipe.documents.chunks, 'chunk')}</p>
        </div>
        <div class="line">
          <button class="button quiet" onclick={() => bench.adopt(recipe)}>Use these settings</button>
          <a class="button" href={run ? `#/run/${run.id}` : `#/data/${id}`}>{run ? 'Results' : 'Evaluate'}</a>
        </div>
      </article>
    {/each}
  </section>
{/if}
