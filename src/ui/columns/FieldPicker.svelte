<script lang="ts">
  import X from '@lucide/svelte/icons/x';

  interface Props {
    name: string;
    columns: string[];
    chosen: string[];
    /** Whether it may be made of several columns. */
    several: boolean;
    onchange: (chosen: string[]) => void;
  }

  const { name, columns, chosen, several, onchange }: Props = $props();
  const id = $props.id();
  let adding = $state(false);

  function pick(index: number, column: string): void {
    adding = false;
    onchange(chosen.toSpliced(index, 1, ...(column ? [column] : [])));
  }
</script>

<div class="field">
  <span class="line apart">
    <label for={id}>{name}</label>
    {#if several && chosen.length}<button
        class="link small"
        aria-label="Add a column to {name}"
        onclick={() => (adding = true)}
      >
        Add a column
      </button>{/if}
  </span>
  {#each adding || !chosen.length ? [...chosen, ''] : chosen as column, index (index)}
    <div class="one">
      <select
        id={index ? undefined : id}
        aria-label={index ? `${name} ${index + 1}` : undefined}
        value={column}
        onchange={({ currentTarget }) => pick(index, currentTarget.value)}
      >
        <option value="">Not in this file</option>
        {#each columns as option (option)}<option>{option}</option>{/each}
      </select>
      {#if chosen.length > 1}<button
          class="button quiet"
          aria-label="Leave out {column}"
          onclick={() => pick(index, '')}
        >
          <X />
        </button>{/if}
    </div>
  {/each}
</div>

<style>
  .one {
    display: flex;
  }
  select {
    flex: 1;
    width: 0;
  }
  .link {
    font-weight: 400;
  }
</style>
