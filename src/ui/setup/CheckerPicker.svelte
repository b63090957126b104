<script lang="ts">
  import { errorsInBrief } from '../../analysis/reliability';
  import { bytes } from '../../analysis/wording';
  import { CHECKER_NAMES, type CheckerName } from '../../core/ports';
  import type { Dataset } from '../../core/run';
  import type { CheckerChoice } from '../../evaluation/checker-choice';
  import { CHECKERS } from '../../models/catalogue';
  import { models } from '../app/models.svelte';

  interface Props {
    /** Absent while the rows' language decides. */
    picked?: CheckerName;
    suited: CheckerChoice;
    dataset: Dataset;
    onchoose: (name?: CheckerName) => void;
  }

  const { picked, suited, dataset, onchoose }: Props = $props();
  const alone = $derived(suited.byLanguage ? undefined : suited.checker);
</script>

<fieldset class="stack">
  <legend><h3>Which version of the quick checker?</h3></legend>
  <div class="grid">
    {#if suited.byLanguage}
      <label class="option card">
        <input type="radio" name="model" value="by-language" checked={!picked} onchange={() => onchoose()} />
        <span class="stack tight">
          <strong>By each row’s language</strong>
          <span><span class="pill good">Suits this data</span></span>
          <span class="muted small">
            Some rows are not in English. Those go to the multilingual checker, and the rest to the standard one.
          </span>
        </span>
      </label>
    {/if}
    {#each CHECKER_NAMES as name (name)}
      {const { id, title, purpose, bytes: size } = CHECKERS[name]}
      <label class="option card">
        <input
          type="radio"
          name="model"
          value={name}
          checked={name === (picked ?? alone)}
          onchange={() => onchoose(name)}
        />
        <span class="stack tight">
          <strong>{title}</strong>
          {#if name === alone}<span><span class="pill good">Suits this data</span></span>{/if}
          <span class="muted small">{purpose}</span>
          <span class="small">{errorsInBrief(name, dataset)}</span>
          <span class="muted small">{bytes(size)}{models.isAtHand(id) ? ', on this machine' : ' to download'}</span>
        </span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  .grid {
    --least: 12rem;
  }
</style>
