<script lang="ts">
  const { at }: { at: number } = $props();
</script>

<ol class="bare line label" aria-label="Steps">
  {#each ['File', 'Columns', 'Set-up', 'Results'] as step, index (step)}
    <li aria-current={index === at ? 'step' : undefined}>{step}</li>
  {/each}
</ol>

<style>
  li + li::before {
    margin-inline-end: 0.5rem;
    color: var(--muted);
    content: '›';
  }
  [aria-current] {
    color: var(--accent);
  }
</style>
