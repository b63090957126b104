import type { LabDocument, LabQuestion } from '../core/lab';
import { dropCalls } from './calls';
import { database, existing, write, type Writing } from './database';
import { announce } from './tab-messages';

/** What the lab's model calls are kept under, in place of a data set's id. */
export const LAB_CALLS = { index: 'lab index', answers: 'lab answers' };

export const listDocuments = async (): Promise<LabDocument[]> =>
  (await (await database()).getAll('documents')).sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));

export async function listQuestions(): Promise<[key: number, question: LabQuestion][]> {
  const { store } = (await database()).transaction('questions');
  const [keys, questions] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return questions.map((question, index) => [keys[index] as number, question]);
}

/** Leaves out duplicates, and gives how many of each kind it added. Chunk ids rest on names, so no two are the same. */
export async function putInLab(
  tx: Writing,
  documents: readonly LabDocument[],
  questions: readonly LabQuestion[],
): Promise<{ documents: number; questions: number }> {
  const [shelf, list] = [tx.objectStore('documents'), tx.objectStore('questions')];
  const [hashes, asked] = [
    new Set(await shelf.getAllKeys()),
    new Set((await list.getAll()).map(({ question }) => question)),
  ];
  const newDocuments = documents.filter(({ sha256 }) => !hashes.has(sha256) && hashes.add(sha256));
  const newQuestions = questions.filter(({ question }) => !asked.has(question) && asked.add(question));
  for (const document of newDocuments) {
    const isTaken = await shelf.index('name').count(document.name);
    await shelf.add(isTaken ? { ...document, name: `${document.name} (${document.sha256.slice(0, 6)})` } : document);
  }
  await Promise.all(newQuestions.map((question) => list.add(question)));
  return { documents: newDocuments.length, questions: newQuestions.length };
}

async function change<T>(work: (tx: Writing) => Promise<T>): Promise<T> {
  const result = await write(['documents', 'questions', 'calls'], work);
  announce({ about: 'lab' });
  return result;
}

export const addToLab = (
  documents: readonly LabDocument[],
  questions: readonly LabQuestion[],
): ReturnType<typeof putInLab> => change((tx) => putInLab(tx, documents, questions));

/**
 * Adds documents in place of the stored ones that `isOlder` picks by name, and gives how many of those went. A question
 * whose gold passage went with them is marked.
 */
export const renewDocuments = (
  documents: readonly LabDocument[],
  isOlder: (name: string) => boolean,
): Promise<{ added: number; replaced: number }> =>
  change(async (tx) => {
    const [shelf, list] = [tx.objectStore('documents'), tx.objectStore('questions')];
    const [hashes, older] = [new Set(documents.map(({ sha256 }) => sha256)), [] as LabDocument[]];
    for (let cursor = await shelf.index('name').openKeyCursor(); cursor; cursor = await cursor.continue()) {
      if (isOlder(cursor.key) && !hashes.has(cursor.primaryKey))
        older.push(existing(await shelf.get(cursor.primaryKey), 'document'));
    }
    await Promise.all(older.map(({ sha256 }) => shelf.delete(sha256)));
    const { documents: added } = await putInLab(tx, documents, []);
    if (!older.length) return { added, replaced: 0 };
    const isIn = (some: readonly LabDocument[], passage: string): boolean =>
      some.some(({ text }) => text.includes(passage));
    for (let cursor = await list.openCursor(); cursor; cursor = await cursor.continue()) {
      if (cursor.value.gold?.some((passage) => isIn(older, passage) && !isIn(documents, passage)))
        await cursor.update({ ...cursor.value, isGoldInDoubt: true });
    }
    for (const owner of Object.values(LAB_CALLS)) await dropCalls(tx, owner);
    return { added, replaced: older.length };
  });

export const changeQuestion = (key: number, edit: Partial<LabQuestion>): Promise<unknown> =>
  change(async (tx) => {
    const stored = existing(await tx.objectStore('questions').get(key), 'question');
    return tx.objectStore('questions').put({ ...stored, ...edit }, key);
  });

/** One by its key, or all. The lab's model calls go too, since they hold its text. */
export function removeFromLab(store: 'documents' | 'questions', key?: string | number): Promise<unknown> {
  return change(async (tx) => {
    await (key === undefined ? tx.objectStore(store).clear() : tx.objectStore(store).delete(key));
    await dropCalls(tx, LAB_CALLS.answers);
    if (store === 'documents') await dropCalls(tx, LAB_CALLS.index);
  });
}

/** Answers are kept only so that a job can resume. Once they are in a data set, deleting that must delete them. */
export const forgetAnswers = (): Promise<void> => write(['calls'], (tx) => dropCalls(tx, LAB_CALLS.answers));
