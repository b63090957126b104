<script lang="ts">
  const { what }: { what: string } = $props();
</script>

<div class="stack narrow">
  <h1>There is no such {what}</h1>
  <p class="lead">
    It may have been deleted, or be stored in another browser. To pass on a run, export it as a bundle.
  </p>
  <p><a class="button" href="#/">Go to the start</a></p>
</div>
