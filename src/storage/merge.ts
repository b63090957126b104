// Opening a bundle or backup. Nothing in the file or in the store is dropped: where they differ, both are kept.
import type { BundleEntry, CheckedBundle, MergeCounts, Merged } from '../core/bundle';
import type { LabDocument, LabQuestion } from '../core/lab';
import { rubricId, withOwnId, type Rubric } from '../core/rubric';
import type { Rule } from '../core/rules';
import { at } from '../core/lists';
import { teamsPart, type Review } from '../core/review';
import type { Dataset, Run } from '../core/run';
import type { Sample } from '../core/sample';
import type { Cell, Cells } from '../core/score';
import { STORES, write, type Writing } from './database';
import { PAGE_ROWS, putPage } from './datasets';
import { putInLab } from './lab';
import { holdingRuns } from './locks';
import { announce } from './tab-messages';
import { ROWS_PER_WRITE, putCells } from './runs';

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

/** Stores a thing under the first of its names that is free, unless an equal one stands under an earlier name. */
async function keepBeside<Thing>(
  copyOf: (copy: number) => Thing,
  storedAs: (thing: Thing) => Promise<Thing | undefined>,
  put: (thing: Thing) => Promise<unknown>,
): Promise<keyof Merged['counts']> {
  for (let copy = 1; ; copy++) {
    const thing = copyOf(copy);
    const stored = await storedAs(thing);
    if (isSame(stored, thing)) return 'unchanged';
    if (stored) continue;
    await put(thing);
    return copy === 1 ? 'added' : 'copied';
  }
}

async function mergeRubric(tx: Writing, rubric: Rubric, tally: Tally): Promise<void> {
  const store = tx.objectStore('rubrics');
  const others = await store.getAll();
  const outcome = await keepBeside(
    (copy) => withOwnId(copy === 1 ? rubric : { ...rubric, id: undefined, name: `${rubric.name} ${copy}` }, others),
    (named) => store.get(rubricId(named)),
    (named) => store.put(named, rubricId(named)),
  );
  tally('rubrics', outcome);
}

async function mergeRule(tx: Writing, rule: Rule, tally: Tally): Promise<void> {
  const store = tx.objectStore('rules');
  const outcome = await keepBeside(
    (copy) => (copy === 1 ? rule : { ...rule, id: `${rule.id}_${copy}` }),
    ({ id }) => store.get(id),
    (named) => store.put(named),
  );
  tally('rules', outcome);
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

/**
 * Named reviewers' opinions merge by time. Of the unnamed reviewer's, the stored verdicts stand, and the comment takes
 * the file's own and says where its verdicts differ.
 */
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
    ...teamsPart(stored, opened),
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

/** Takes a file's entries one by one, within one transaction. */
class Merger {
  readonly counts: Merged['counts'] = { added: {}, updated: {}, copied: {}, unchanged: {} };
  /** By a run's id in the file, where it is stored. */
  readonly homes = new Map<string, { id: string; isNew: boolean }>();
  private readonly questions: LabQuestion[] = [];
  private readonly documents: LabDocument[] = [];
  /** The data set whose rows are coming, unless it is stored already. */
  private filling?: { dataset: Dataset; page: Sample[] };
  private writes: Promise<unknown>[] = [];
  private readonly tally: Tally = (kind, outcome, amount = 1) =>
    void (this.counts[outcome][kind] = (this.counts[outcome][kind] ?? 0) + amount);

  constructor(private readonly tx: Writing) {}

  private homeOf(runId: string): { id: string; isNew: boolean } {
    return this.homes.get(runId) ?? { id: runId, isNew: false };
  }

  private later(write: Promise<unknown>): void {
    write.catch(() => undefined);
    this.writes.push(write);
  }

  private async addDataset(dataset: Dataset): Promise<void> {
    const isStored = await this.tx.objectStore('datasets').getKey(dataset.id);
    if (!isStored) await this.tx.objectStore('datasets').add(dataset);
    this.filling = isStored ? undefined : { dataset, page: [] };
    this.tally('datasets', isStored ? 'unchanged' : 'added');
  }

  private addRow({ row, sample }: EntryOf<'row'>): void {
    if (!this.filling) return;
    const { dataset, page } = this.filling;
    if (page.push(sample) === PAGE_ROWS || row === dataset.rowCount - 1)
      this.later(putPage(this.tx, dataset.id, Math.floor(row / PAGE_ROWS), page.splice(0)));
  }

  private addCells(entry: EntryOf<'cells'>): void {
    const { id, isNew } = this.homeOf(entry.runId);
    if (isNew) this.tally('scoredRows', 'added');
    this.later(isNew ? putCells(this.tx, id, entry.row, entry.cells) : mergeCells(this.tx, id, entry, this.tally));
  }

  async add(entry: BundleEntry): Promise<unknown> {
    const { tx, tally } = this;
    switch (entry.type) {
      case 'document':
        return this.documents.push(entry.document);
      case 'question':
        return this.questions.push(entry.question);
      case 'rubric':
        return mergeRubric(tx, entry.rubric, tally);
      case 'rule':
        return mergeRule(tx, entry.rule, tally);
      case 'dataset':
        return this.addDataset(entry.dataset);
      case 'row':
        return this.addRow(entry);
      case 'run':
        return this.homes.set(entry.run.id, await mergeRun(tx, entry.run, tally));
      case 'cells':
        return this.addCells(entry);
      case 'review':
        return mergeReview(tx, { ...entry.review, runId: this.homeOf(entry.review.runId).id }, tally);
    }
  }

  /** Waiting for the writes now and then bounds the memory that they hold. */
  async settle(): Promise<void> {
    await Promise.all(this.writes.splice(0));
  }

  async finish(): Promise<void> {
    const { documents: added } = await putInLab(this.tx, this.documents, []);
    this.tally('documents', 'added', added);
    this.tally('documents', 'unchanged', this.documents.length - added);
    await mergeQuestions(this.tx, this.questions, this.tally);
    await this.settle();
  }
}

/** Puts the reviews of a handout that has come back into the run that it was drawn from. Nothing, for any other file. */
export async function mergeHandout(bundle: CheckedBundle): Promise<Merged | undefined> {
  const [handout, other] = bundle.handouts;
  const entries = handout && !other && bundle.runIds.length === 1 ? [...bundle.entries()] : [];
  const reviews = entries.flatMap((entry) => (entry.type === 'review' ? [entry.review] : []));
  const isBackup = entries.filter(({ type }) => !['row', 'run', 'cells', 'review'].includes(type)).length > 1;
  if (!handout || !reviews.length || isBackup) return undefined;
  const { runId, rows } = handout;
  const merged = await write(STORES, async (tx) => {
    if (!(await tx.objectStore('runs').getKey(runId))) return undefined;
    const merger = new Merger(tx);
    for (const review of reviews)
      await merger.add({ type: 'review', review: { ...review, runId, row: at(rows, review.row) } });
    return { runIds: [runId], counts: merger.counts };
  });
  announce({ about: 'reviews', runId });
  return merged;
}

/** Merges a file's entries into the store, all or nothing. */
export async function merge(bundle: CheckedBundle, onProgress: (share: number) => void): Promise<Merged> {
  async function mergeAll(tx: Writing): Promise<Merger> {
    const merger = new Merger(tx);
    let done = 0;
    for (const entry of bundle.entries()) {
      await merger.add(entry);
      if (++done % ROWS_PER_WRITE) continue;
      await merger.settle();
      onProgress(done / bundle.count);
    }
    await merger.finish();
    return merger;
  }
  const { counts, homes } = await holdingRuns(bundle.runIds, () => write(STORES, mergeAll));
  const runIds = [...homes.values()].map(({ id }) => id);
  for (const about of ['lists', 'lab'] as const) announce({ about });
  for (const runId of runIds) announce({ about: 'results', runId });
  return { runIds, counts };
}
