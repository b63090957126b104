import { rubricId, type Rubric } from '../core/rubric';
import { database, write } from './database';
import { announce } from './news';

export const listRubrics = async (): Promise<Rubric[]> => (await database()).getAll('rubrics');

/** `replacing` is the id that the rubric had before it was renamed. */
export async function saveRubric(rubric: Rubric, replacing?: string): Promise<void> {
  await write(['rubrics'], async (tx) => {
    if (replacing) await tx.objectStore('rubrics').delete(replacing);
    await tx.objectStore('rubrics').put(rubric, rubricId(rubric));
  });
  announce({ about: 'lists' });
}

export async function deleteRubric(id: string): Promise<void> {
  await write(['rubrics'], (tx) => tx.objectStore('rubrics').delete(id));
  announce({ about: 'lists' });
}

export const recallMapping = async <T>(shape: string): Promise<T | undefined> =>
  (await (await database()).get('mappings', shape)) as T | undefined;

export async function rememberMapping(shape: string, choices: unknown): Promise<void> {
  await write(['mappings'], (tx) => tx.objectStore('mappings').put(choices, shape));
}
