// Which of the user's work is held by a file as well, and so would outlive this browser's storage.
import type { BundleEntry, MergeCounts } from '../core/bundle';
import { sha256 } from '../core/hash';
import { opinionsIn } from '../core/review';
import { isDemo } from '../core/run';
import { database, write } from './database';
import { announce } from './tab-messages';

/** The store that holds a piece of work, and a digest that changes when the work does. */
type Mark = [kind: keyof MergeCounts, digest: string];

/** Rows never change and cells follow their run's state, so neither is looked at. The demo can be opened again. */
function essenceOf(entry: BundleEntry): [kind: keyof MergeCounts, essence: unknown] | undefined {
  switch (entry.type) {
    case 'dataset':
      return isDemo(entry.dataset) ? undefined : ['datasets', [entry.dataset.id, entry.dataset.name]];
    case 'run': {
      const { id, name, size, state, setup, assistant, handedOut = [] } = entry.run;
      const given = handedOut.map(({ reviewer, metric, rows }) => [reviewer.id, metric, rows]);
      return isDemo(entry.run) ? undefined : ['runs', [id, name, size, state, setup.metrics, given, assistant]];
    }
    case 'review': {
      const { runId, row, metric, settled } = entry.review;
      const said = opinionsIn(entry.review).map(({ reviewer, changedAt }) =>
        [reviewer.name, ...Object.entries(changedAt).sort()].join(),
      );
      return said.length || settled ? ['reviews', [runId, row, metric, settled?.at, said.sort()]] : undefined;
    }
    case 'document':
      return ['documents', entry.document.sha256];
    case 'question':
      return ['questions', entry.question];
    case 'rubric':
      return ['rubrics', entry.rubric];
    case 'rule':
      return ['rules', entry.rule];
    case 'testSet': {
      const { name, cases, editedAt } = entry.testSet;
      return isDemo(entry.testSet) && !editedAt ? undefined : ['testSets', [name, cases]];
    }
    default:
      return undefined;
  }
}

const marksOf = (essences: readonly [keyof MergeCounts, unknown][]): Promise<Mark[]> =>
  Promise.all(
    essences.map(async ([kind, essence]): Promise<Mark> => [
      kind,
      (await sha256(JSON.stringify(essence))).slice(0, 16),
    ]),
  );

async function storedMarks(): Promise<Mark[]> {
  const db = await database();
  const entries: BundleEntry[] = [
    ...(await db.getAll('datasets')).map((dataset) => ({ type: 'dataset' as const, dataset })),
    ...(await db.getAll('runs')).map((run) => ({ type: 'run' as const, run })),
    ...(await db.getAll('reviews')).map((review) => ({ type: 'review' as const, review })),
    ...(await db.getAll('questions')).map((question) => ({ type: 'question' as const, question })),
    ...(await db.getAll('rubrics')).map((rubric) => ({ type: 'rubric' as const, rubric })),
    ...(await db.getAll('rules')).map((rule) => ({ type: 'rule' as const, rule })),
    ...(await db.getAll('testSets')).map((testSet) => ({ type: 'testSet' as const, testSet })),
    ...(await db.getAllKeys('documents')).map((sha256) => ({
      type: 'document' as const,
      document: { sha256, name: '', text: '' },
    })),
  ];
  return marksOf(entries.map(essenceOf).filter((essence) => essence !== undefined));
}

/** Follows the entries of one file as it is written or opened. */
export class FileCopy {
  private readonly essences: [keyof MergeCounts, unknown][] = [];

  holds(entry: BundleEntry): BundleEntry {
    const essence = essenceOf(entry);
    if (essence) this.essences.push(essence);
    return entry;
  }

  /** Call it once the file is known to be whole. */
  async record(): Promise<void> {
    const [held, stored] = [await marksOf(this.essences), await storedMarks()];
    await write(['settings'], async (tx) => {
      const earlier = (await tx.objectStore('settings').get('copied')) ?? [];
      const copied = new Set([...earlier, ...held.map(([, digest]) => digest)]);
      const current = stored.flatMap(([, digest]) => (copied.has(digest) ? [digest] : []));
      await tx.objectStore('settings').put(current, 'copied');
    });
    announce({ about: 'copies' });
  }
}

/** How many pieces of work are stored, and how many of each kind no file holds as they are now. */
export async function uncopiedWork(): Promise<{ stored: number; uncopied: MergeCounts }> {
  const [marks, copied] = [await storedMarks(), new Set(await (await database()).get('settings', 'copied'))];
  const uncopied: MergeCounts = {};
  for (const [kind, digest] of marks) if (!copied.has(digest)) uncopied[kind] = (uncopied[kind] ?? 0) + 1;
  return { stored: marks.length, uncopied };
}
