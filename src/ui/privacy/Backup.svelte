<script lang="ts">
  import { mergedSentences } from '../../analysis/merge-summary';
  import { dropModel } from '../../models/browser/files';
  import { eraseAll } from '../../storage/backup';
  import { allWorkEnded } from '../../storage/locks';
  import { announce } from '../../storage/tab-messages';
  import { dataWork } from '../app/data-work';
  import { models } from '../app/models.svelte';
  import { Task, type Doing } from '../app/task.svelte';
  import Space from '../models/Space.svelte';
  import Confirm from '../widgets/Confirm.svelte';
  import FileButton from '../widgets/FileButton.svelte';
  import Notice from '../widgets/Notice.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { backUp } from './safety.svelte';

  const task = new Task();
  let outcome = $state<string>();
  const act = async (work: (doing: Doing) => Promise<string>): Promise<unknown> =>
    (outcome = await task.run(work, 'Working'));

  async function save(doing: Doing): Promise<string> {
    await backUp(doing);
    return 'The backup holds every data set, run, review, reviewer, rule and rubric, and the lab’s documents and questions. It is not encrypted.';
  }

  const restore = async (file: File, doing: Doing): Promise<string> =>
    `Restored. ${mergedSentences(await dataWork('restore', file, doing))}`;

  async function erase(): Promise<void> {
    announce({ about: 'erasing' });
    await allWorkEnded();
    await eraseAll();
    await dropModel();
    await models.changed();
    outcome = 'Everything was erased.';
  }
</script>

<section class="card stack" aria-label="Your data">
  <h2>Your data</h2>
  <Space />
  <div class="line">
    <button class="button" disabled={task.busy} onclick={() => act(save)}>Back up everything</button>
    <FileButton onfiles={([file]) => act((doing) => restore(file, doing))}>Restore a backup</FileButton>
    <Confirm title="Erase everything" verb="Erase" spelled onconfirm={erase}>
      Runs and downloads stop. Every data set, run, review, rubric, document, draft and model goes from this browser.
      This cannot be undone.
    </Confirm>
  </div>
  <TaskStatus {task} />
  {#if outcome && !task.busy}<Notice tone="good">{outcome}</Notice>{/if}
</section>
