<script lang="ts">
  import { bytes } from '../../analysis/wording';
  import type { Setup } from '../../core/run';
  import { portsNeeded } from '../../evaluation/plan';
  import { toDownloadFor } from '../app/missing-models';
  import { models } from '../app/models.svelte';

  interface Props {
    setup: Setup;
    /** Such as "Evaluate". */
    verb: string;
    look?: string;
    disabled?: boolean;
    onclick: () => unknown;
  }

  /** Pressing it is the user's consent, so it names any download that will follow. */
  const { setup, verb, look = 'primary', disabled = false, onclick }: Props = $props();
  const toFetch = $derived(toDownloadFor(setup, models));
  const size = $derived(models.downloadSize(toFetch));
  const lacksJudge = $derived(portsNeeded(setup).includes('judge') && !setup.judge);
</script>

<button type="button" class="button {look}" disabled={disabled || lacksJudge || !models.host} {onclick}>
  {toFetch.length ? `Download ${size ? bytes(size) : 'the model'} and ${verb.toLowerCase()}` : verb}
</button>
