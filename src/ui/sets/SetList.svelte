<script lang="ts">
  import { plural } from '../../analysis/wording';
  import { addCases } from '../../storage/test-sets';
  import { library } from '../app/library.svelte';
  import { route } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';

  const task = new Task();
  const begin = (): Promise<void> =>
    task.run(async () => {
      let number = 1;
      while (library.testSets.some(({ name }) => name === `Test set ${number}`)) number++;
      const { setId } = await addCases({ name: `Test set ${number}` }, []);
      await library.refresh();
      route.go(`#/set/${setId}`);
    });
</script>

<section class="stack" aria-labelledby="sets">
  <div class="line apart">
    <h2 id="sets">Test sets</h2>
    <button class="button" onclick={begin}>New test set</button>
  </div>
  <TaskStatus {task} />
  {#each library.testSets as { id, name, cases } (id)}
    <p class="card line">
      <a href="#/set/{id}" dir="auto"><strong>{name}</strong></a>
      <span class="muted small">{plural(cases.length, 'case')}</span>
    </p>
  {:else}
    <p class="muted">Open a row that went wrong and choose “Add to a test set”, to ask it again of each new version.</p>
  {/each}
</section>
