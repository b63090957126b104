<script lang="ts">
  import Wrench from '@lucide/svelte/icons/wrench';
  import { asText, type ToolCall } from '../../core/conversation';
  import { evidenceOf, type Evidence } from '../../core/evidence';
  import { hasFailed } from '../../metrics/conversation/calls';
  import VerdictIcon from '../row/VerdictIcon.svelte';

  const { calls = [], evidence = [] }: { calls?: ToolCall[]; evidence?: Evidence[] } = $props();
</script>

{#each calls as call, index (index)}
  {const steps = $derived(evidenceOf(evidence, 'step').filter((step) => step.call === index))}
  {const isFaulted = $derived(steps.some(({ sound }) => !sound))}
  {#if !call.earlier || isFaulted}
    <details class="call small" open={isFaulted}>
      <summary>
        <Wrench /> <code><bdi>{call.name}</bdi></code>
        {#if call.earlier}<span class="pill plain">from an earlier turn</span>{/if}
        {#if hasFailed(call)}<span class="pill warn">failed</span>{/if}
        {#if steps.length}<VerdictIcon tone={isFaulted ? 'bad' : 'good'} />{/if}
      </summary>
      <dl>
        <dt class="muted">Arguments</dt>
        <dd class="written" dir="auto">{call.arguments === undefined ? 'None' : asText(call.arguments)}</dd>
        <dt class="muted">Result</dt>
        <dd class="written" dir="auto">{call.result ?? 'Not recorded'}</dd>
      </dl>
    </details>
  {/if}
{/each}

<style>
  .call {
    width: fit-content;
    max-width: min(100%, 46rem);
    padding: 0.25rem 0.75rem;
    border: 1px dashed var(--line);
    border-radius: 10px;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.2rem 1rem;
    margin: 0.4rem 0 0.25rem;
  }
  dd {
    margin: 0;
    font-family: ui-monospace, monospace;
    font-size: 0.92em;
  }
</style>
