<script lang="ts">
  import { clamp } from '../../core/numbers';
  import { MOST_TRIES } from '../../core/repeats';

  let { tries = $bindable() }: { tries: number } = $props();
</script>

<label
  class="line small"
  title="An assistant answers differently each time. With several tries, each question gets a pass rate."
>
  Tries of each
  <input
    type="number"
    min="1"
    max={MOST_TRIES}
    value={tries}
    onchange={({ currentTarget }) => (tries = clamp(Math.round(currentTarget.valueAsNumber || 1), 1, MOST_TRIES))}
  />
</label>
