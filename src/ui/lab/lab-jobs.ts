import type { LabSettings } from '../../core/lab';
import type { Setup } from '../../core/run';
import { chooseMetrics } from '../../evaluation/plan';
import { EMBEDDER } from '../../models/catalogue';
import { listQuestions } from '../../storage/lab';
import { evaluation } from '../app/evaluation.svelte';
import { jobs } from '../app/jobs.svelte';
import { library } from '../app/library.svelte';
import { models } from '../app/models.svelte';
import { route } from '../app/route.svelte';

export const making = jobs.get('lab data set');
export const answeringAgain = jobs.get('lab answers');
export const drafting = jobs.get('lab questions');

export function makeDataset(input: { settings: LabSettings; setup: Setup }): Promise<void> {
  return making.run('The lab is making a data set', input, async (doing) => {
    await models.ensure(input.setup, doing);
    const { id } = await evaluation.ask('makeDataset', input.settings, doing);
    await library.refresh();
    if (route.path === 'lab') route.go(`#/data/${id}`);
  });
}

/** Makes a data set in which the rows of this one that got no answer have been asked again. */
export function answerAgain(input: { datasetId: string; judge: string }): Promise<void> {
  const screen = route.path;
  return answeringAgain.run('The lab is asking again', input, async (doing) => {
    const metrics = chooseMetrics(['rubric'], () => 'judge');
    await models.ensure({ metrics, rubrics: [], method: {}, embedder: EMBEDDER.id, judge: input.judge }, doing);
    const { id } = await evaluation.ask('answerAgain', { datasetId: input.datasetId }, doing);
    await library.refresh();
    if (route.path === screen) route.go(`#/data/${id}`);
  });
}

/** `total` is how many questions the lab should have afterwards, so that a job that resumes drafts only the rest. */
export function draftQuestions(input: { total: number; setup: Setup }): Promise<number | undefined> {
  return drafting.run('The lab is drafting questions', input, async (doing) => {
    await models.ensure(input.setup, doing);
    const wanted = input.total - (await listQuestions()).length;
    return wanted > 0 ? evaluation.ask('draftQuestions', { wanted, judge: input.setup.judge ?? '' }, doing) : 0;
  });
}

export function resumeLabJobs(): void {
  jobs.resume(making.key, makeDataset);
  jobs.resume(answeringAgain.key, answerAgain);
  jobs.resume(drafting.key, draftQuestions);
}
