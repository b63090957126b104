<script lang="ts">
  import { plural } from '../../analysis/wording';
  import { offlineReadiness, type Readiness } from '../../models/browser/offline';
  import { CATALOGUE, CHECKERS, EMBEDDER, MULTILINGUAL_EMBEDDER } from '../../models/catalogue';
  import { models } from '../app/models.svelte';
  import Notice from '../widgets/Notice.svelte';

  let readiness = $state.raw<Readiness>();

  const titleOf = (missing: string): string => CATALOGUE.find(({ id }) => id === missing)?.title ?? missing;

  const readsOtherLanguages = $derived(
    [CHECKERS.multilingual, MULTILINGUAL_EMBEDDER].every(({ id }) => models.has(id)),
  );

  async function check(): Promise<void> {
    readiness = await offlineReadiness([CHECKERS.standard.id, EMBEDDER.id]);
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
      {#if !readsOtherLanguages}For rows that are not in English, store the two multilingual models too.{/if}
    {/if}
    {#snippet action()}<button class="button" onclick={check}>Check again</button>{/snippet}
  </Notice>
{/if}
