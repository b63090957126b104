// Opening a bundle or backup. Nothing in the file or in the store is dropped: where they differ, both are kept.
import type { BundleEntry, MergeCounts, Merged } from '../core/bundle';
import type { LabQuestion } from '../core/lab';
import { rubricId, type Rubric } from '../core/rubric';
import type { Review, Run } from '../core/run';
import type { Cell, Cells } from '../core/score';
import { STORES, write, type Writing } from './database';
import { putDataset } from './datasets';
import { putInLab } from './lab';
import { holdingRuns } from './locks';
import { announce } from './news';
import { BATCH, putCells } from './runs';

type Tally = (kind: keyof MergeCounts, outcome: keyof Merged['counts'], amount?: number) => void;
type EntryOf<Type> = Extract<BundleEntry, { type: Type }>;

/** Whatever the order of their keys. */
const canonical = (value: unknown): string =>
  JSON.stringify(value, (_, inner: unknown) =>
    inner && typeof inner === 'object' && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
const isSame = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b);

async function mergeRubric(tx: Writing, rubric: Rubric, tally: Tally): Promise<void> {
  for (let copy = 1; ; copy++) {
    const named = { ...rubric, name: copy === 1 ? rubric.name : `${rubric.name} ${copy}` };
    const stored = await tx.objectStore('rubrics').get(rubricId(named));
    if (isSame(stored, named)) return tally('rubrics', 'unchanged');
    if (stored) continue;
    await tx.objectStore('rubrics').put(named, rubricId(named));
    return tally('rubrics', copy === 1 ? 'added' : 'copied');
  }
}

/** Questions have no ids, so each stored one stands for one equal question of the file. */
async function mergeQuestions(tx: Writing, questions: readonly LabQuestion[], tally: Tally): Promise<void> {
  const spare = new Map<string, number>();
  for (const key of (await tx.objectStore('questions').getAll()).map(canonical))
    spare.set(key, (spare.get(key) ?? 0) + 1);
  for (const question of questions) {
    const left = spare.get(canonical(question)) ?? 0;
    if (left) spare.set(canonical(question), left - 1);
    else await tx.objectStore('questions').add(question);
    tally('questions', left ? 'unchanged' : 'added');
  }
}

/** Scores under other thresholds cannot be mixed, so a run whose set-up differs is kept beside the stored one. */
async function mergeRun(tx: Writing, run: Run, tally: Tally): Promise<{ id: string; isNew: boolean }> {
  const runs = tx.objectStore('runs');
  for (let copy = 1; ; copy++) {
    const id = copy === 1 ? run.id : `${run.id}-${copy}`;
    const stored = await runs.get(id);
    if (!stored) {
      await runs.add(copy === 1 ? run : { ...run, id, name: `${run.name} (from a file)` });
      tally('runs', copy === 1 ? 'added' : 'copied');
      return { id, isNew: true };
    }
    if (!isSame(stored.setup, run.setup)) continue;
    const isFurther =
      run.size > stored.size || (run.size === stored.size && run.state === 'finished' && stored.state !== 'finished');
    if (isFurther) await runs.put({ ...run, id, name: stored.name });
    tally('runs', isFurther ? 'updated' : 'unchanged');
    return { id, isNew: false };
  }
}

/** A score outranks a failure, and one with a judge's later feedback outranks the same without. */
const worthOf = (cell: Cell | undefined): number =>
  !cell ? -2 : cell.score.status === 'scored' ? cell.score.evidence.length : cell.score.status === 'failed' ? -1 : 0;

async function mergeCells(tx: Writing, runId: string, { row, cells }: EntryOf<'cells'>, tally: Tally): Promise<void> {
  const stored: Cells = (await tx.objectStore('cells').get([runId, row]))?.cells ?? {};
  const gained = Object.entries(cells).filter(([id, cell]) => worthOf(cell) > worthOf(stored[id]));
  if (gained.length) await putCells(tx, runId, row, { ...stored, ...Object.fromEntries(gained) });
  tally('scoredRows', !gained.length ? 'unchanged' : Object.keys(stored).length ? 'updated' : 'added');
}

/** The stored verdicts stand. The comment takes the file's own, and says where its verdicts differ. */
function bothReviews(stored: Review, opened: Review): Review {
  const differs = (mine?: boolean, theirs?: boolean): boolean =>
    mine !== undefined && theirs !== undefined && mine !== theirs;
  const notes = [
    opened.comment,
    differs(stored.good, opened.good) && `[An opened file calls this answer ${opened.good ? 'good' : 'bad'}.]`,
    ...Object.entries(opened.claims).map(
      ([claim, agrees]) =>
        differs(stored.claims[Number(claim)], agrees) &&
        `[An opened file ${agrees ? 'agrees' : 'disagrees'} with the checker on claim ${Number(claim) + 1}.]`,
    ),
  ].filter((note): note is string => Boolean(note));
  const comment = notes.reduce(
    (all, note) => (all.includes(note) ? all : note.includes(all) ? note : `${all} / ${note}`),
    stored.comment,
  );
  const drawn = opened.drawn === 'random' ? 'random' : stored.drawn;
  return {
    ...opened,
    ...stored,
    good: stored.good ?? opened.good,
    claims: { ...opened.claims, ...stored.claims },
    comment,
    drawn,
  };
}

async function mergeReview(tx: Writing, review: Review, tally: Tally): Promise<void> {
  const stored = await tx.objectStore('reviews').get([review.runId, review.row, review.metric]);
  const merged = stored ? bothReviews(stored, review) : review;
  if (isSame(stored, merged)) return tally('reviews', 'unchanged');
  await tx.objectStore('reviews').put(merged);
  tally('reviews', stored ? 'updated' : 'added');
}

/** Merges a file's entries into the store, all or nothing. */
export async function merge(entries: readonly BundleEntry[], onProgress: (share: number) => void): Promise<Merged> {
  const all = <Type extends BundleEntry['type']>(type: Type): EntryOf<Type>[] =>
    entries.filter((entry): entry is EntryOf<Type> => entry.type === type);
  const counts: Merged['counts'] = { added: {}, updated: {}, copied: {}, unchanged: {} };
  const tally: Tally = (kind, outcome, amount = 1) =>
    void (counts[outcome][kind] = (counts[outcome][kind] ?? 0) + amount);
  const homes = new Map<string, { id: string; isNew: boolean }>();

  async function mergeAll(tx: Writing): Promise<void> {
    const documents = all('document').map(({ document }) => document);
    const { documents: added } = await putInLab(tx, documents, []);
    tally('documents', 'added', added);
    tally('documents', 'unchanged', documents.length - added);
    await mergeQuestions(
      tx,
      all('question').map(({ question }) => question),
      tally,
    );
    for (const { rubric } of all('rubric')) await mergeRubric(tx, rubric, tally);
    for (const { dataset } of all('dataset')) {
      const isStored = await tx.objectStore('datasets').getKey(dataset.id);
      const samples = all('row').flatMap(({ datasetId, sample }) => (datasetId === dataset.id ? [sample] : []));
      if (!isStored) await putDataset(tx, dataset, samples);
      tally('datasets', isStored ? 'unchanged' : 'added');
    }
    for (const { run } of all('run')) homes.set(run.id, await mergeRun(tx, run, tally));
    const homeOf = (runId: string) => homes.get(runId) ?? { id: runId, isNew: false };
    for (const { review } of all('review')) await mergeReview(tx, { ...review, runId: homeOf(review.runId).id }, tally);
    const scored = all('cells');
    for (let from = 0; from < scored.length; from += BATCH) {
      onProgress(from / scored.length);
      const writes = scored.slice(from, from + BATCH).map((entry) => {
        const { id, isNew } = homeOf(entry.runId);
        if (!isNew) return mergeCells(tx, id, entry, tally);
        tally('scoredRows', 'added');
        return putCells(tx, id, entry.row, entry.cells);
      });
      await Promise.all(writes);
    }
  }

  await holdingRuns(
    all('run').map(({ run }) => run.id),
    () => write(STORES, mergeAll),
  );
  const runIds = [...homes.values()].map(({ id }) => id);
  for (const about of ['lists', 'lab'] as const) announce({ about });
  for (const runId of runIds) announce({ about: 'results', runId });
  return { runIds, counts };
}
