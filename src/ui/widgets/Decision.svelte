<script lang="ts">
  import type { Decision } from '../../analysis/versions/decision';

  const { question, decision }: { question: string; decision: Decision } = $props();
</script>

<section class="stack {decision.tone}" aria-label="Decision">
  <p class="line stance"><span class="label">{question}</span> <strong class="toned">{decision.stance}</strong></p>
  <h2>{decision.reason}</h2>
  <ul class="bare muted">
    {#each decision.asides as aside, index (index)}<li dir="auto">{aside}</li>{/each}
  </ul>
</section>

<style>
  section {
    gap: 0.45em;
    max-width: 56em;
    overflow-wrap: anywhere;
  }
  .stance {
    align-items: baseline;
    gap: 0 0.8em;
    font-size: 1.1em;
  }
  h2 {
    font-size: var(--verdict-size, clamp(1.5rem, 1.1rem + 1.5vw, 2.2rem));
  }
</style>
