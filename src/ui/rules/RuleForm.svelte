<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { ruleId, type Rule } from '../../core/rules';
  import Notice from '../widgets/Notice.svelte';
  import { CHECK_FIELDS, CONDITION_FIELDS } from './checks';
  import Checks from './Checks.svelte';

  interface Props {
    /** It may be unfinished. */
    rule: Rule;
    /** The id of a list of the columns that can be named. */
    columns: string;
    fault?: string;
    onchange: (change: Partial<Rule>) => void;
    onremove: () => void;
  }

  const { rule, columns, fault, onchange, onremove }: Props = $props();
  const name = $derived(rule.title ?? rule.id);
  const filled = (text = ''): string | undefined => (text.trim() ? text : undefined);
</script>

<section class="card stack" aria-label="Rule: {name}">
  <div class="top">
    <label class="field name">
      <span>Name <code class="muted">{ruleId(rule)}</code></span>
      <input
        dir="auto"
        placeholder={rule.id.replaceAll('_', ' ')}
        bind:value={() => rule.title, (title) => onchange({ title: filled(title) })}
      />
    </label>
    <label class="field">
      <span>Reads</span>
      <input
        size="10"
        list={columns}
        placeholder="answer"
        bind:value={() => rule.column, (column) => onchange({ column: filled(column) })}
      />
    </label>
    <button class="button quiet" aria-label="Remove the rule {name}" onclick={onremove}><Trash /></button>
  </div>
  <Checks fields={CHECK_FIELDS} values={rule} adding="Add a check" {onchange} />
  <label class="option">
    <input
      type="checkbox"
      bind:checked={
        () => !!rule.when, (isOn) => onchange({ when: isOn ? { column: 'question', contains: [] } : undefined })
      }
    />
    Only for some rows
  </label>
  {#if rule.when}
    {const when = $derived(rule.when)}
    <div class="stack condition">
      <label class="field">
        <span>Only when</span>
        <input list={columns} bind:value={() => when.column, (column) => onchange({ when: { ...when, column } })} />
      </label>
      {#if Object.keys(when).length === 1}<p class="muted small">is filled</p>{/if}
      <Checks
        fields={CONDITION_FIELDS}
        values={when}
        adding="Add a condition"
        onchange={(change) => onchange({ when: { ...when, ...change } })}
      />
    </div>
  {/if}
  {#if fault}<Notice tone="bad">{fault}</Notice>{/if}
</section>

<style>
  .top {
    display: flex;
    align-items: end;
    gap: 0.4rem;
  }
  .name {
    flex: 1;
  }
  code {
    font-weight: 400;
  }
  .condition {
    padding-inline-start: 1rem;
    border-inline-start: 2px solid var(--line);
  }
</style>
