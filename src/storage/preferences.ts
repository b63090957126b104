import { InputError } from '../core/errors';
import { rubricId, withOwnId, type Rubric } from '../core/rubric';
import type { Rule } from '../core/rules';
import { database, existing, write } from './database';
import { announce } from './tab-messages';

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
    // A numbered id belongs to the name that it was given for.
    const { id, ...unnumbered } = rubric;
    const isRenamed = original && original.name !== rubric.name;
    const named = withOwnId(id && isRenamed ? unnumbered : rubric, await rubrics.getAll());
    if (await rubrics.getKey(rubricId(named)))
      throw new InputError(`There is a rubric named “${rubric.name}” already.`);
    await rubrics.put(named, rubricId(named));
  });
  announce({ about: 'lists' });
}

export async function deleteRubric(id: string): Promise<void> {
  await write(['rubrics'], (tx) => tx.objectStore('rubrics').delete(id));
  announce({ about: 'lists' });
}

export const listRules = async (): Promise<Rule[]> => (await database()).getAll('rules');

/** `original` is what was stored when the editing began. Rules that another tab has added since then stay. */
export async function saveRules(rules: readonly Rule[], original: readonly Rule[]): Promise<void> {
  await write(['rules'], async (tx) => {
    const store = tx.objectStore('rules');
    const textIn = (list: readonly Rule[], id: string): string =>
      JSON.stringify(list.find((rule) => rule.id === id) ?? null);
    const stored = await store.getAll();
    for (const id of new Set([...original, ...rules].map((rule) => rule.id))) {
      if (textIn(rules, id) === textIn(original, id)) continue;
      if (![original, rules].some((list) => textIn(list, id) === textIn(stored, id)))
        throw new InputError(`The rule "${id}" has been changed in another tab. Give yours another id, or discard it.`);
      const rule = rules.find((one) => one.id === id);
      await (rule ? store.put(rule) : store.delete(id));
    }
  });
  announce({ about: 'lists' });
}

export const recallMapping = async <T>(shape: string): Promise<T | undefined> =>
  (await (await database()).get('mappings', shape)) as T | undefined;

export async function rememberMapping(shape: string, choices: unknown): Promise<void> {
  await write(['mappings'], (tx) => tx.objectStore('mappings').put(choices, shape));
}
