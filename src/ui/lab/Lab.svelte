<script lang="ts">
  import Documents from './Documents.svelte';
  import Pipeline from './Pipeline.svelte';
  import QuestionList from './QuestionList.svelte';
  import Variants from './Variants.svelte';
</script>

<div class="stack page">
  <div class="stack">
    <h1>Document lab</h1>
    <p class="lead">
      Have documents, but no answers yet? Build a small pipeline here, change one thing at a time, and compare the
      variants.
    </p>
  </div>
  <div class="grid inputs"><Documents /><QuestionList /></div>
  <Pipeline />
  <Variants />
</div>

<style>
  .inputs {
    --least: 26rem;
  }
</style>
