import type { Merged } from '../core/bundle';
import { InputError } from '../core/errors';
import {
  againstSet,
  askedKey,
  checkCaseCount,
  isSameCase,
  tidyCase,
  type TestCase,
  type TestSet,
} from '../core/test-set';
import { dropCalls } from './calls';
import { database, existing, write, type Writing } from './database';
import { announce } from './tab-messages';

/** A stored test set by its id, or the one of a name, which is made if there is none. */
export type Destination = { id: string } | { name: string; id?: string };

/** The one that was changed last comes first. */
export const listTestSets = async (): Promise<TestSet[]> =>
  (await (await database()).getAll('testSets')).sort((a, b) => (b.editedAt ?? 0) - (a.editedAt ?? 0));

export const getTestSet = async (id: string): Promise<TestSet | undefined> => (await database()).get('testSets', id);

const named = (sets: readonly TestSet[], name: string): TestSet | undefined =>
  sets.find((set) => set.name.toLowerCase() === name.toLowerCase());

async function change(to: Destination, changed: (set: TestSet, all: TestSet[]) => Partial<TestSet>): Promise<TestSet> {
  const saved = await write(['testSets'], async (tx) => {
    const all = await tx.objectStore('testSets').getAll();
    const byId = all.find(({ id }) => id === to.id);
    const set =
      'name' in to
        ? (byId ?? named(all, to.name) ?? { id: to.id ?? crypto.randomUUID(), name: to.name, cases: [] })
        : existing(byId, 'test set');
    const next = { ...set, editedAt: Date.now(), ...changed(set, all) };
    checkCaseCount(next.cases.length);
    await tx.objectStore('testSets').put(next);
    return next;
  });
  announce({ about: 'lists' });
  return saved;
}

/** `original` is the stored case that it replaces, as that was when the editing began. */
export const saveCase = (to: Destination, edited: TestCase, original?: TestCase): Promise<TestSet> =>
  change(to, ({ cases }) => {
    const [saved, key] = [tidyCase(edited), askedKey(edited)];
    const place = cases.findIndex(({ id }) => id === saved.id);
    if (original && !isSameCase(existing(cases[place], 'case'), original))
      throw new InputError('That case has been changed in another tab. Copy your text, and open it again.');
    const isAskedAnew = !original || askedKey(original) !== key;
    const twin = isAskedAnew && cases.find((other) => other.id !== original?.id && askedKey(other) === key);
    if (twin) throw new InputError(`The test set has this question already, as ${twin.id}.`);
    return { cases: original ? cases.with(place, saved) : [...cases, saved] };
  });

export const removeCase = (id: string, caseId: string): Promise<TestSet> =>
  change({ id }, ({ cases }) => ({ cases: cases.filter((one) => one.id !== caseId) }));

export const replaceCases = (id: string, others: readonly TestCase[]): Promise<TestSet> =>
  change({ id }, ({ cases }) => {
    const byId = new Map(others.map((one) => [one.id, one]));
    return { cases: cases.map((one) => byId.get(one.id) ?? one) };
  });

/** What came of a file. The cases that differ from stored ones are not stored: the user chooses. */
export type Imported = { setId: string } & ReturnType<typeof againstSet>;

export async function addCases(to: Destination, opened: readonly TestCase[]): Promise<Imported> {
  let found = againstSet([], []);
  const { id } = await change(to, ({ cases, editedAt }) => {
    found = againstSet(cases, opened);
    return { cases: [...cases, ...found.added], ...(!cases.length && to.id && { editedAt }) };
  });
  return { setId: id, ...found };
}

export const renameTestSet = (id: string, name: string): Promise<TestSet> =>
  change({ id }, (_, all) => {
    if ((named(all, name)?.id ?? id) !== id) throw new InputError(`There is a test set named “${name}” already.`);
    return { name };
  });

/** Replies are kept under the set only until they are stored as a data set. */
export const dropReplies = (id: string): Promise<void> => write(['calls'], (tx) => dropCalls(tx, id));

export async function deleteTestSet(id: string): Promise<void> {
  await write(['testSets', 'calls'], (tx) => Promise.all([tx.objectStore('testSets').delete(id), dropCalls(tx, id)]));
  announce({ about: 'lists' });
}

/** A backup's test set adds its cases to the stored one. If a case differs between them, it is kept beside that. */
export async function mergeTestSet(tx: Writing, opened: TestSet): Promise<keyof Merged['counts']> {
  const store = tx.objectStore('testSets');
  const all = await store.getAll();
  for (let copy = 1; ; copy++) {
    const set = copy === 1 ? opened : { ...opened, id: `${opened.id}-${copy}`, name: `${opened.name} (${copy})` };
    const stored = all.find(({ id }) => id === set.id);
    if (!stored && named(all, set.name)) {
      // Another set has the name. This one keeps its id, by which its runs know it.
      let number = 2;
      while (named(all, `${set.name} (${number})`)) number++;
      await store.add({ ...set, name: `${set.name} (${number})` });
      return 'copied';
    }
    if (!stored) return (await store.add(set), copy === 1 ? 'added' : 'copied');
    const { added, differing } = againstSet(stored.cases, set.cases);
    if (differing.length) continue;
    if (!added.length) return 'unchanged';
    await store.put({ ...stored, editedAt: Date.now(), cases: [...stored.cases, ...added] });
    return 'updated';
  }
}
