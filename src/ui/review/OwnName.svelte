<script lang="ts">
  import { LONGEST_NAME, namesakeIn } from '../../core/reviewer';
  import { joinReviewers, nameOwnReviewer } from '../../storage/reviewers';
  import { Task } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { reviewers } from './reviewers.svelte';

  const task = new Task();
  const { own } = $derived(reviewers);
  const namesake = $derived(
    namesakeIn(
      reviewers.all.filter(({ id }) => id !== own.id),
      own.name,
    ),
  );
</script>

<input
  dir="auto"
  aria-label="Your name"
  placeholder="Your name"
  maxlength={LONGEST_NAME}
  value={own.name}
  onchange={({ currentTarget: { value } }) => task.run(() => nameOwnReviewer(value, own))}
/>
{#if namesake}
  <button class="button chip" onclick={() => task.run(() => joinReviewers(own.id, namesake.id))}>
    <span>The other <bdi>{namesake.name}</bdi> is me too</span>
  </button>
{/if}
<TaskStatus {task} />

<style>
  input {
    width: 9rem;
  }
</style>
