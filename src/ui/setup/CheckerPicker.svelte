<script lang="ts">
  import { errorsInBrief } from '../../analysis/reliability';
  import { bytes } from '../../analysis/wording';
  import { CHECKER_NAMES, type CheckerName } from '../../core/ports';
  import { CHECKERS } from '../../models/catalogue';
  import { models } from '../app/models.svelte';

  interface Props {
    value: CheckerName;
    /** The one that suits the data's language. */
    suited: CheckerName;
    onchoose: (name: CheckerName) => void;
  }

  const { value, suited, onchoose }: Props = $props();
</script>

<fieldset class="stack">
  <legend><h3>Which version of the quick checker?</h3></legend>
  <div class="grid">
    {#each CHECKER_NAMES as name (name)}
      {const { id, title, purpose, bytes: size } = CHECKERS[name]}
      <label class="option card">
        <input type="radio" name="model" value={name} checked={name === value} onchange={() => onchoose(name)} />
        <span class="stack tight">
          <strong>{title}</strong>
          {#if name === suited}<span><span class="pill good">Suits this data</span></span>{/if}
          <span class="muted small">{purpose}</span>
          <span class="small">{errorsInBrief(name)}</span>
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
