<script lang="ts">
  const { share, tone = 'info' }: { share: number; tone?: string } = $props();
</script>

<span class="track {tone}" aria-hidden="true"><span style:width="{100 * Math.max(0, share)}%"></span></span>

<style>
  span {
    display: block;
    height: 6px;
    border-radius: 3px;
  }
  .track {
    min-width: 3.5rem;
    overflow: hidden;
    background: var(--line);
  }
  .track span {
    background: var(--tone);
  }
</style>
