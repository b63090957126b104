// One action for a test set: ask the assistant, evaluate the answers, and compare them with the last run's.
import { day } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import type { Dataset, Run, Setup } from '../../core/run';
import { newRun } from '../../evaluation/new-run';
import { hasField, lacks, metricOf, withChecker } from '../../evaluation/plan';
import { deleteDataset } from '../../storage/datasets';
import { saveRun } from '../../storage/runs';
import { dropReplies } from '../../storage/test-sets';
import type { AskingJob } from '../../workers/data/assistant-questions';
import { dataWork } from '../app/data-work';
import { evaluation } from '../app/evaluation.svelte';
import { BASE } from '../app/files';
import { jobs } from '../app/jobs.svelte';
import { library } from '../app/library.svelte';
import { models } from '../app/models.svelte';
import { address, route } from '../app/route.svelte';
import type { Doing } from '../app/task.svelte';

export const testing = jobs.get('testing');

const answersTo = (setId: string): Dataset[] => library.datasets.filter(({ asked }) => asked?.from === setId);

/** The runs of a test set, those of the newest answers first. */
export const runsOf = (setId: string): Run[] =>
  answersTo(setId).flatMap(({ id }) => library.runs.filter(({ datasetId }) => datasetId === id));

const isWhole = (run: Run): boolean =>
  run.state === 'finished' && run.size === library.dataset(run.datasetId)?.rowCount;

export const lastRunOf = (setId: string): Run | undefined => runsOf(setId).find(isWhole);

/** The address of a run's comparison with the last one on earlier answers. */
export function comparisonOf(setId: string, { id, datasetId }: Run): string | undefined {
  const runs = runsOf(setId);
  const earlier = runs.slice(runs.findLastIndex((run) => run.datasetId === datasetId) + 1).find(isWhole);
  return earlier && address('compare', { runs: `${earlier.id},${id}` });
}

/** Only its answers show whether an assistant gives its passages. */
function fitted(setup: Setup, dataset: Dataset): Setup {
  const metrics = setup.metrics.filter(({ id }) => !lacks(metricOf(setup, id), hasField(dataset)));
  if (!metrics.length)
    throw new InputError(
      'The answers are stored, but none of the checks fits them. Write right answers or rules, or have the assistant return its passages.',
    );
  const { checker, byLanguage, ...rest } = setup;
  return checker ? withChecker({ ...rest, metrics }, { checker, byLanguage }) : { ...rest, metrics };
}

interface Test {
  asking: AskingJob;
  setup: Setup;
}

async function askedRun({ asking, setup }: Test, doing: Doing): Promise<Run> {
  const dataset = await dataWork('askAssistant', asking, doing);
  await dropReplies(asking.datasetId);
  if (!dataset.filled.answer) {
    const [first] = await dataWork('whyUnanswered', dataset.id, doing);
    await deleteDataset(dataset.id);
    throw new InputError(`No question got an answer: ${first?.reason}`);
  }
  const run = { ...newRun(dataset, fitted(setup, dataset)), name: dataset.name };
  await saveRun(run);
  await library.refresh();
  return run;
}

export async function runTestSet(test: Test): Promise<void> {
  const setId = test.asking.datasetId;
  const run = await testing.run('Your assistant is being asked', test, (doing) => askedRun(test, doing));
  if (!run) return;
  const evaluated = evaluation.start(run);
  if (route.path === `set/${setId}`) route.go(`#/run/${run.id}`);
  await evaluated;
  const comparison = library.run(run.id)?.state === 'finished' && comparisonOf(setId, run);
  if (comparison && location.hash === `#/run/${run.id}`) route.go(comparison);
}

export function startTest(setId: string, name: string, setup: Setup, tries: number): void {
  const { concurrency } = models.server?.assistant ?? {};
  if (!concurrency) return;
  const title = `${name}, run ${answersTo(setId).length + 1} (${day(Date.now())})`;
  const asking = { datasetId: setId, attempt: crypto.randomUUID(), tries, name: title, base: BASE, concurrency };
  void runTestSet({ asking, setup });
}
