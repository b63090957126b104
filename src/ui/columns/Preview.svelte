<script lang="ts">
  import { capital } from '../../analysis/wording';
  import { callText, ROLE_NAMES, type ToolCall, type Turn } from '../../core/conversation';
  import { FIELD_NAMES, FIELDS, type Sample } from '../../core/sample';

  const { samples }: { samples: Sample[] } = $props();
  const fields = $derived(
    FIELDS.filter((field) => field !== 'conversation' && samples.some((sample) => sample[field] !== undefined)),
  );
  const lineOf = (item: string | Turn | ToolCall): string =>
    typeof item === 'string' ? item : 'role' in item ? `${ROLE_NAMES[item.role]}: ${item.content}` : callText(item);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="card flush" role="region" aria-label="Preview" tabindex="0">
  <table class="small">
    <thead>
      <tr>
        <th>Id</th>{#each fields as field (field)}<th>{capital(FIELD_NAMES[field])}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each samples as sample, row (row)}
        <tr>
          <td class="muted id clipped">{sample.id}</td>
          {#each fields as field (field)}
            {const value = $derived(sample[field])}
            <td class={field}>
              {#if Array.isArray(value) && value.length}
                <ol class={value.length > 1 || field === 'contexts' ? '' : 'bare'}>
                  {#each value.slice(0, 3) as item, index (index)}<li>
                      <p class="short" dir="auto">{lineOf(item)}</p>
                    </li>{/each}
                </ol>
                {#if value.length > 3}<span class="muted">and {value.length - 3} more</span>{/if}
              {:else if value && !Array.isArray(value)}
                <p dir="auto">{typeof value === 'string' ? value : value.criterion}</p>
              {:else if field === 'unread_sources' || (sample.position && field !== 'question' && field !== 'answer')}
                <span class="muted">none</span>
              {:else}
                <span class="pill warn">empty</span>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  td {
    min-width: 11rem;
    vertical-align: top;
  }
  .id {
    min-width: 0;
    max-width: 7rem;
  }
  .contexts {
    width: 38%;
    min-width: 18rem;
  }
  ol:not(.bare) {
    padding-inline-start: 1.3rem;
  }
  li::marker {
    color: var(--muted);
  }
  p {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 5;
    line-clamp: 5;
  }
  .short {
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
