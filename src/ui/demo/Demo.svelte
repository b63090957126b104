<script lang="ts">
  import { selectRows } from '../../analysis/explore';
  import { metricById } from '../../metrics';
  import { getAllBriefs } from '../../storage/runs';
  import { dataWork } from '../app/data-work';
  import { shippedFile } from '../app/files';
  import { library } from '../app/library.svelte';
  import { address } from '../app/route.svelte';
  import { Task } from '../app/task.svelte';
  import TaskStatus from '../widgets/TaskStatus.svelte';
  import { tour } from './tour.svelte';

  const SET = 'demo-test-set';
  const task = new Task();

  void task.run(async (doing) => {
    const runIds = await dataWork('openDemo', await shippedFile('demo.chambers'), doing);
    const [before = '', after = '', chats = '', logs = ''] = runIds;
    if (!library.testSet(SET))
      await dataWork('importTestSet', { file: await shippedFile(`${SET}.json`), id: SET }, doing);
    await library.refresh();
    const rows = await getAllBriefs(before, library.run(before)?.size ?? 0);
    const flagged = selectRows(rows, [], { metric: metricById('grounded'), outcome: 'flagged' });
    // An answer that is partly right shows the most.
    const worst =
      flagged.find((row) => rows[row]?.grounded?.status === 'scored' && rows[row].grounded.parts?.supported) ?? 0;
    const [run, row] = [`#/run/${before}`, `#/run/${before}/row/${worst + 1}`];
    tour.begin([
      {
        address: run,
        about: 'verdict',
        title: 'A ferry line’s assistant',
        text: 'The company and its answers are invented. The scores come from a real run of quick mode, mistakes and all. First, the verdict.',
      },
      {
        address: run,
        about: 'causes',
        title: 'Find the cause',
        text: 'Was it the assistant, the search or the documents? Choose a cause, and the table below shows those rows.',
      },
      {
        address: row,
        about: 'evidence',
        title: 'See the evidence',
        text: 'Each claim is marked. Choose one, and its source lights up. “Edit and check again” lets you change the answer and watch the verdict follow.',
      },
      {
        address: `#/set/${SET}`,
        about: 'cases',
        title: 'Keep each failure as a test',
        text: 'On any row, “Add to a test set” takes the right answer from the source. With your assistant connected, one button asks these again, evaluates the answers and compares them with the last run.',
      },
      {
        address: address('compare', { runs: `${before},${after}` }),
        about: 'compare',
        title: 'Should we ship version 2?',
        text: 'Version 2 has a new retriever and a stricter prompt. The decision comes first, and then the answers that broke, side by side.',
      },
      {
        address: `#/run/${chats}/row/2?show=unbacked_action`,
        about: 'evidence',
        title: 'Follow a conversation',
        text: 'Chat logs and traces read as a chat. Here the refund call failed, and the assistant said that it had worked.',
      },
      {
        address: address('trend', { runs: logs }),
        about: 'trend',
        title: 'Is production getting worse?',
        text: 'Two weeks of logs, in which one channel went back to version 1. The chart marks the day, and the slices and questions behind it follow.',
      },
      {
        address: `#/run/${after}`,
        about: 'actions',
        title: 'Take it to the room',
        text: 'Have an expert review a sample, present the result on a projector, or export a report as one file.',
      },
    ]);
  }, 'Opening the demo');
</script>

<div class="narrow"><TaskStatus {task} /></div>
