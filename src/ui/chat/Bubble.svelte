<script lang="ts">
  import type { Snippet } from 'svelte';
  import { ROLE_NAMES, type Turn } from '../../core/conversation';

  const { role, children }: { role: Turn['role']; children: Snippet } = $props();
</script>

<div class="bubble stack tight {role}">
  <span class={role === 'system' ? 'label' : 'unseen'}>{ROLE_NAMES[role]}</span>
  {@render children()}
</div>

<style>
  .bubble {
    position: relative;
    width: fit-content;
    max-width: min(92%, 46rem);
    padding: 0.6rem 1rem;
    border: 1px solid var(--line);
    border-radius: 14px 14px 14px 4px;
    background: var(--card);
    font-size: 1.07em;
    line-height: 1.6;
  }
  .user {
    margin-inline-start: auto;
    border-color: transparent;
    border-radius: 14px 14px 4px;
    background: var(--accent-wash);
  }
  .system {
    border-radius: 10px;
    background: var(--well);
    font-size: 1em;
  }
</style>
