<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { LabQuestion } from '../../core/lab';

  interface Props {
    asked: LabQuestion;
    number: number;
    onedit: (change: Partial<LabQuestion>) => void;
    onremove: () => void;
  }

  const { asked, number, onedit, onremove }: Props = $props();

  /** Only a person can tell a rewording from another question, which the gold passage may not answer. */
  function reword(field: HTMLTextAreaElement): void {
    const question = (field.value = field.value.trim() || asked.question);
    if (question !== asked.question) onedit({ question, ...(asked.gold && { isGoldInDoubt: true }) });
  }

  const withFirst = (text: string, [, ...others]: string[] = []): string[] | undefined =>
    [[text.trim(), ...others].filter(Boolean)].find(({ length }) => length);
</script>

<li class="stack tight">
  <div class="top">
    <div class="fields">
      <textarea
        dir="auto"
        rows="2"
        aria-label="Question {number}"
        value={asked.question}
        onchange={({ currentTarget }) => reword(currentTarget)}></textarea>
      <textarea
        class="muted"
        dir="auto"
        rows="2"
        aria-label="Reference {number}"
        placeholder="No reference answer"
        value={asked.reference?.[0] ?? ''}
        onchange={({ currentTarget }) => onedit({ reference: withFirst(currentTarget.value, asked.reference) })}
      ></textarea>
    </div>
    {#if asked.generated}<span class="pill warn">generated</span>{/if}
    <button class="button quiet" aria-label="Remove question {number}" onclick={onremove}><X /></button>
  </div>
  {#if asked.gold}
    <details open={asked.isGoldInDoubt}>
      <summary>
        {asked.isGoldInDoubt ? 'Is this still the passage that answers it?' : 'The passage to be found'}
      </summary>
      <div class="stack tight">
        {#each asked.gold as passage, index (index)}<blockquote class="written" dir="auto">{passage}</blockquote>{/each}
        <div class="line">
          {#if asked.isGoldInDoubt}
            <button class="button chip" onclick={() => onedit({ isGoldInDoubt: undefined })}>Keep it</button>
          {/if}
          <button
            class="button chip"
            onclick={() =>
              onedit({
                gold: undefined,
                isGoldInDoubt: undefined,
                ...(asked.isGoldInDoubt && { generated: undefined }),
              })}
          >
            Drop it
          </button>
          {#if asked.isGoldInDoubt}<span class="toned warn">Until you keep it, it is not used.</span>{/if}
        </div>
      </div>
    </details>
  {/if}
</li>

<style>
  li {
    padding: 0.5rem 4px 0;
    border-top: 1px solid var(--line);
  }
  .top {
    display: flex;
    align-items: start;
    gap: 0.4rem;
  }
  .top .pill {
    margin-top: 0.4rem;
  }
  .fields {
    flex: 1;
    min-width: 0;
  }
  .fields textarea {
    display: block;
    min-height: 1.75rem;
    padding-block: 0.2rem;
    border-color: transparent;
    resize: none;
    field-sizing: content;
  }
  .fields textarea:hover {
    border-color: var(--edge);
  }
  details {
    padding-inline: 0.65em;
  }
  blockquote {
    margin: 0;
    padding-inline-start: 0.8em;
    border-inline-start: 3px solid var(--accent);
    font-family: var(--serif);
  }
</style>
