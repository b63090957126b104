<script lang="ts">
  import { Task } from '../app/task.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { backUp, safety } from './safety.svelte';

  const task = new Task();
</script>

<Notice tone={safety.uncopied ? 'warn' : 'info'}>
  {safety.uncopied ? `Only this browser holds: ${safety.uncopied}.` : 'All your work is in a saved file too.'}
  {safety.mayBeCleared
    ? 'The browser has not promised to keep its storage, and may clear it without asking.'
    : 'Clearing the browser’s site data would delete what is here.'}
  {#snippet action()}
    <button class="button" disabled={task.busy} onclick={() => task.run(backUp, 'Writing the backup')}>
      Back up now
    </button>
  {/snippet}
</Notice>
<TaskStatus {task} />
