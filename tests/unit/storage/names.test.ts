import 'fake-indexeddb/auto';
import { expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { parseRubric, rubricId } from '../../../src/core/rubric';
import { saveDataset } from '../../../src/storage/datasets';
import { listRubrics, saveRubric } from '../../../src/storage/preferences';
import { listRuns, saveRun } from '../../../src/storage/runs';
import { fakeModels } from '../../support/fakes';
import { resultsOn, sample } from '../../support/scoring';

const rubric = (name) => parseRubric({ name, criterion: 'Style', levels: [...'abcde'] });

it.each([
  ['C# style', 'C++ style'],
  ['भाषा', 'भूषा'],
])('keeps the rubrics “%s” and “%s” apart, and the first under its released id', async (first, second) => {
  for (const name of [first, second]) await saveRubric(rubric(name));
  const stored = (await listRubrics()).filter(({ name }) => [first, second].includes(name));
  const ids = [rubricId(rubric(first)), `${rubricId(rubric(first))}_2`];
  expect(stored.map(rubricId)).toEqual(ids);
  const { metrics } = setupOf({ metrics: [], mode: 'judge', rubrics: [rubric(first), rubric(second)] });
  expect(metrics.map(({ id }) => id)).toEqual(ids);
});

it('refuses a second rubric of one name', async () => {
  await saveRubric(rubric('Tone'));
  await expect(saveRubric(rubric('tone'))).rejects.toThrow('already');
});

it('numbers runs that would have one name', async () => {
  const samples = [sample({ answer: 'a', reference: ['a'] })];
  const { dataset, run } = await resultsOn(fakeModels(), ['exact_match'], samples);
  await saveDataset(dataset, samples);
  for (const id of ['first', 'second']) await saveRun({ ...run, id });
  expect((await listRuns()).map(({ name }) => name).sort()).toEqual([run.name, `${run.name} (2)`]);
});
