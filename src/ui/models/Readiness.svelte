<script lang="ts">
  import { plural } from '../../analysis/wording';
  import { offlineReadiness, type Readiness } from '../../models/browser/offline';
  import { CATALOGUE, CHECKERS, EMBEDDER, MULTILINGUAL_EMBEDDER } from '../../models/catalogue';
  import { models } from '../app/models.svelte';
  import Notice from '../widgets/Notice.svelte';

  let readiness = $state.raw<Readiness>();

  const titleOf = (missing: string): string => CATALOGUE.find(({ id }) => id === missing)?.title ?? missing;

  async function check(): Promise<void> {
    const checker = Object.values(CHECKERS).find(({ id }) => models.has(id)) ?? CHECKERS.standard;
    const embedder = models.has(MULTILINGUAL_EMBEDDER.id) ? MULTILINGUAL_EMBEDDER : EMBEDDER;
    readiness = await offlineReadiness([checker.id, embedder.id]);
  }

  $effect(() => {
    void models.stored;
    void check();
    void navigator.serviceWorker?.ready.then(check);
  });
</script>

{#if readiness}
  <Notice tone={readiness.missing.length ? 'warn' : 'good'}>
    {#if readiness.missing.length}
      <strong>Not ready offline.</strong> To work with Chambers’s own server stopped too, store these in this browser: {readiness.missing
        .map(titleOf)
        .join(', ')}.
    {:else}
      <strong>Ready offline.</strong> All {plural(readiness.files, 'file')} of the app and its stored models are in this browser.
    {/if}
    {#snippet action()}<button class="button" onclick={check}>Check again</button>{/snippet}
  </Notice>
{/if}
