import { day } from '../../analysis/wording';
import type { Dataset } from '../../core/run';
import type { AskingJob } from '../../workers/data/assistant-questions';
import { dataWork } from '../app/data-work';
import { BASE } from '../app/files';
import { jobs } from '../app/jobs.svelte';
import { library } from '../app/library.svelte';
import { models } from '../app/models.svelte';
import { route } from '../app/route.svelte';

export const asking = jobs.get('asking');

export function askAssistant(input: AskingJob): Promise<void> {
  const screen = route.path;
  return asking.run('Your assistant is being asked', input, async (doing) => {
    const { id } = await dataWork('askAssistant', input, doing);
    await library.refresh();
    if (route.path === screen) route.go(`#/data/${id}`);
  });
}

/** Puts a data set's questions to the assistant. An earlier `attempt` asks only those that got no answer in it. */
export function askAbout(
  source: Dataset,
  { attempt = crypto.randomUUID(), tries }: Partial<Pick<AskingJob, 'attempt' | 'tries'>> = {},
): void {
  const number = library.datasets.filter(({ asked }) => asked?.from === source.id).length + 1;
  const name = `${source.name}, answers ${number} (${day(Date.now())})`;
  const { concurrency } = models.server?.assistant ?? {};
  if (concurrency) void askAssistant({ datasetId: source.id, attempt, tries, name, base: BASE, concurrency });
}

/** How many rows were put to the assistant or to the lab's model, and got no answer. */
export const unansweredIn = ({ asked, recipe, rowCount, filled }: Dataset): number =>
  asked || recipe?.generator ? rowCount - (filled.answer ?? 0) : 0;
