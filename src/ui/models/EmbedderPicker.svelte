<script lang="ts">
  import { EMBEDDER, MULTILINGUAL_EMBEDDER } from '../../models/catalogue';

  let { value = $bindable() }: { value: string } = $props();
</script>

<label class="field">
  <span>Language of the data</span>
  <select bind:value>
    <option value={EMBEDDER.id}>English</option>
    <option value={MULTILINGUAL_EMBEDDER.id}>Other, or several</option>
  </select>
</label>
