<script lang="ts">
  import { marked } from '../../analysis/marks';
  import type { Turn } from '../../core/conversation';
  import type { ClaimEvidence, Evidence } from '../../core/evidence';
  import Marked from '../row/Marked.svelte';
  import Bubble from './Bubble.svelte';
  import Calls from './Calls.svelte';

  const {
    history,
    evidence = [],
    chosen,
  }: { history: Turn[]; evidence?: Evidence[]; chosen?: ClaimEvidence } = $props();
</script>

<div class="stack history">
  {#each history as { role, content, tool_calls }, index (index)}
    <Calls calls={tool_calls} />
    {#if content}<Bubble {role}><Marked blocks={marked(content, 'history', index, evidence, chosen)} /></Bubble>{/if}
  {/each}
</div>

<style>
  .history {
    gap: 0.6rem;
  }
</style>
