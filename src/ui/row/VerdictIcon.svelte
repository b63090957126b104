<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import OctagonX from '@lucide/svelte/icons/octagon-x';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  const ICONS = { good: CircleCheck, warn: TriangleAlert, bad: OctagonX };
  const { tone }: { tone: keyof typeof ICONS } = $props();
  const Icon = $derived(ICONS[tone]);
</script>

<Icon class="toned {tone}" />
