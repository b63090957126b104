<script lang="ts">
  import { CAUSE_WORDS, causeNameOf } from '../../analysis/causes';
  import type { Judgement } from '../../analysis/verdict';
  import { capital } from '../../analysis/wording';

  const TONES = { flagged: 'bad', passed: 'good', unchecked: 'plain' };
  const { judgement }: { judgement: Judgement } = $props();
  const { verdict, declines } = $derived(judgement);
  const cause = $derived(causeNameOf(judgement));
</script>

<span class="pill {TONES[verdict]}">{capital(verdict)}{declines && verdict !== 'flagged' ? ', declines' : ''}</span>
{#if cause}<span class="muted small clipped">Cause: {CAUSE_WORDS[cause].title.toLowerCase()}</span>{/if}
