<script lang="ts">
  /** Without a share it shows only that work goes on. */
  const { share, label }: { share?: number; label: string } = $props();
</script>

<div role="progressbar" aria-label={label} aria-valuenow={share === undefined ? undefined : Math.round(100 * share)}>
  <span class={{ unknown: share === undefined }} style:width="{100 * (share ?? 0.3)}%"></span>
</div>

<style>
  div {
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--line);
  }
  span {
    display: block;
    height: 100%;
    border-radius: 3px;
    background: var(--accent);
    transition: width 0.3s;
  }
  .unknown {
    animation: slide 1.4s ease-in-out infinite;
  }
  @keyframes slide {
    from {
      translate: -100%;
    }
    to {
      translate: 340%;
    }
  }
</style>
