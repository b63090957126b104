import type { AskingJob } from '../../workers/data/assistant-questions';
import { dataWork } from '../app/data-work';
import { jobs } from '../app/jobs.svelte';
import { library } from '../app/library.svelte';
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
