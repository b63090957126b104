<script lang="ts">
  import { LONGEST_NAME } from '../../core/reviewer';
  import { joinReviewers, renameReviewer, reviewAs, reviewUnderName } from '../../storage/reviewers';
  import { Task } from '../app/task.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { reviewers } from './reviewers.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const task = new Task();
  let newcomer = $state('');
  let joining = $state.raw<{ id: string; into: string }>();
  const [joined, kept] = $derived([joining?.id, joining?.into].map((id) => reviewers.all.find((one) => one.id === id)));

  function begin(event: SubmitEvent): void {
    event.preventDefault();
    void task.run(() => reviewUnderName(newcomer).then(onclose));
  }
</script>

<Dialog title="Reviewers" {onclose}>
  <p class="muted">A new name, or a join, holds for every run in this browser and for files that are still out.</p>
  <ul class="bare stack">
    {#each reviewers.all as reviewer (reviewer.id)}
      {const { id, name } = $derived(reviewer)}
      {const shown = $derived(reviewers.nameOf(reviewer))}
      <li class="line">
        <input
          dir="auto"
          aria-label="Name of {shown}"
          placeholder={shown}
          maxlength={LONGEST_NAME}
          value={name}
          onchange={({ currentTarget: { value } }) => task.run(() => renameReviewer(id, value))}
        />
        {#if reviewers.all.length > 1}
          <select
            aria-label="Join {shown} with"
            value={joining?.id === id ? joining.into : ''}
            onchange={({ currentTarget: { value } }) => (joining = { id, into: value })}
          >
            <option value="">Same person as…</option>
            {#each reviewers.all.filter((other) => other !== reviewer) as other (other.id)}
              <option value={other.id}>{reviewers.nameOf(other)}</option>
            {/each}
          </select>
        {/if}
        <button
          class="button chip"
          aria-label="Review as {shown}"
          aria-pressed={id === reviewers.own.id}
          onclick={() => task.run(() => reviewAs(id))}
        >
          {id === reviewers.own.id ? 'Reviewing now' : 'Review as'}
        </button>
      </li>
    {:else}
      <li class="muted">Nobody has reviewed here yet.</li>
    {/each}
  </ul>
  {#if joined && kept}
    <Notice tone="warn">
      <bdi>{reviewers.nameOf(joined)}</bdi> and <bdi>{reviewers.nameOf(kept)}</bdi> become one reviewer. Where both
      judged a row, the later verdict stands and both comments stay. This cannot be undone.
      {#snippet action()}
        <button
          class="button"
          onclick={() => task.run(() => joinReviewers(kept.id, joined.id).then(() => (joining = undefined)))}
        >
          Join them
        </button>
      {/snippet}
    </Notice>
  {/if}
  <form class="line" onsubmit={begin}>
    <input
      dir="auto"
      aria-label="Another reviewer’s name"
      placeholder="Somebody else’s name"
      required
      maxlength={LONGEST_NAME}
      bind:value={newcomer}
    />
    <button class="button" disabled={!newcomer.trim()}>Let them review here</button>
  </form>
  <TaskStatus {task} />
</Dialog>

<style>
  input {
    flex: 1 1 8rem;
    min-width: 0;
  }
  select {
    width: 11rem;
  }
  .chip {
    min-width: 8.5rem;
  }
</style>
