<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  const ICONS = { info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };
  const {
    tone = 'info',
    children,
    action,
  }: { tone?: keyof typeof ICONS; children: Snippet; action?: Snippet } = $props();
  const Icon = $derived(ICONS[tone]);
</script>

<div class="notice line apart {tone}" role={tone === 'bad' ? 'alert' : 'status'}>
  <div class="words">
    <span class="toned"><Icon /></span>
    <div>{@render children()}</div>
  </div>
  {#if action}<div class="line">{@render action()}</div>{/if}
</div>

<style>
  .notice {
    padding: 0.7rem 1rem;
    border-radius: 10px;
    background: var(--wash);
  }
  .words {
    display: flex;
    flex: 1 1 16rem;
    gap: 0.6rem;
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
