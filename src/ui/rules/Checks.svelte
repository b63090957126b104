<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { isRecord, type Fields } from '../../import/table';
  import { BLANKS, type CheckField } from './checks';
  import Lines from './Lines.svelte';

  interface Props {
    fields: Record<string, CheckField>;
    values: Fields;
    /** The name of the list from which one more is chosen. */
    adding: string;
    /** An undefined value removes its key. */
    onchange: (change: Fields) => void;
  }

  const { fields, values, adding, onchange }: Props = $props();
  const id = $props.id();
  const unused = $derived(Object.entries(fields).filter(([key]) => values[key] === undefined));
  let chosen = $state('');
  const next = $derived(unused.find(([key]) => key === chosen));

  /** Nothing, for a schema that says more than which keys there must be. */
  function requiredKeys(schema: unknown): string[] | undefined {
    if (!isRecord(schema)) return [];
    const { type, required, ...rest } = schema;
    return type === 'object' && Array.isArray(required) && !Object.keys(rest).length ? required.map(String) : undefined;
  }

  async function add([key, { kind }]: [string, CheckField]): Promise<void> {
    onchange({ [key]: BLANKS[kind] });
    chosen = '';
    await tick();
    document.getElementById(`${id}-${key}`)?.focus();
  }
</script>

{#each Object.entries(fields).filter(([key]) => values[key] !== undefined) as [key, { label, kind, hint }] (key)}
  {const [value, own] = $derived([values[key], `${id}-${key}`])}
  {const set = (to: unknown) => onchange({ [key]: to })}
  <div class="check">
    <div class="field">
      <label for={own}>{label}</label>
      {#if kind === 'lines'}
        <Lines id={own} lines={[value].flat().map(String)} placeholder={hint} onchange={set} />
      {:else if kind === 'number'}
        <input id={own} type="number" step="any" bind:value={() => value as number, (to) => set(to ?? null)} />
      {:else if kind === 'text'}
        <input id={own} dir="auto" spellcheck="false" placeholder={hint} bind:value={() => String(value), set} />
      {:else if requiredKeys(value)}
        <Lines
          id={own}
          lines={requiredKeys(value) ?? []}
          placeholder={hint}
          onchange={(required) => set(required.length ? { type: 'object', required } : true)}
        />
      {:else}
        <p class="muted small">It must fit a schema, which is under “Edit as JSON”.</p>
      {/if}
    </div>
    <button class="button quiet" aria-label="Remove “{label}”" onclick={() => set(undefined)}><X /></button>
  </div>
{/each}
{#if unused.length}
  <div class="line">
    <select aria-label={adding} bind:value={chosen}>
      <option value="">{adding}…</option>
      {#each unused as [key, { label }] (key)}<option value={key}>{label}</option>{/each}
    </select>
    {#if next}<button class="button" onclick={() => add(next)}>Add</button>{/if}
  </div>
{/if}

<style>
  .check {
    display: flex;
    align-items: end;
    gap: 0.4rem;
  }
  .field {
    flex: 1;
  }
</style>
