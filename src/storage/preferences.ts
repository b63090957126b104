import { InputError } from '../core/errors';
import { rubricId, type Rubric } from '../core/rubric';
import { database, existing, write } from './database';
import { announce } from './news';

export const listRubrics = async (): Promise<Rubric[]> => (await database()).getAll('rubrics');

/** `original` is the stored rubric that it replaces, as that was when the editing began. */
export async function saveRubric(rubric: Rubric, original?: Rubric): Promise<void> {
  await write(['rubrics'], async (tx) => {
    const rubrics = tx.objectStore('rubrics');
    if (original) {
      const stored = existing(await rubrics.get(rubricId(original)), 'rubric');
      if (JSON.stringify(stored) !== JSON.stringify(original))
        throw new InputError(
          'That rubric has been changed in another tab. Save yours as a new one, under another name.',
        );
      await rubrics.delete(rubricId(original));
    }
    if (await rubrics.getKey(rubricId(rubric)))
      throw new InputError(`There is a rubric named “${rubric.name}” already.`);
    await rubrics.put(rubric, rubricId(rubric));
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
