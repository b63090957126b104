// Opening a bundle or backup. Nothing in the file or in the store is dropped: where they differ, both are kept.
import type { BundleEntry, CheckedBundle, MergeCounts, Merged } from '../core/bundle';
import type { LabDocument, LabQuestion } from '../core/lab';
import { rubricId, withOwnId, type Rubric } from '../core/rubric';
import type { Rule } from '../core/rules';
import { at } from '../core/lists';
import type { Handout, Review } from '../core/review';
import type { Dataset, Run } from '../core/run';
import type { Sample } from '../core/sample';
import type { Cell, Cells } from '../core/score';
import { STORES, under, write, type Writing } from './database';
import { PAGE_ROWS, putPage } from './datasets';
import { putInLab } from './lab';
import { holdingRuns } from './locks';
import { takeInReviewer, takenIn } from './merge-reviews';
import { Roster } from './reviewers';
import { announce } from './tab-messages';
import { cellsIn, packOf, putCells, putPack, type ScoredRow } from './runs';
import { mergeTestSet } from './test-sets';

/** Entries that are written together, since waiting for each write takes longer than the write. */
const ROWS_PER_WRITE = 500;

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
    const handedOut = [
      ...new Map([stored, run].flatMap((one) => one.handedOut ?? []).map((one) => [canonical(one), one])).values(),
    ];
    const assistant = stored.assistant ?? run.assistant;
    const kept = { ...(isFurther ? { ...run, id, name: stored.name } : stored), ...(assistant && { assistant }) };
    await runs.put(handedOut.length ? { ...kept, handedOut } : kept);
    tally('runs', isFurther ? 'updated' : 'unchanged');
    return { id, isNew: false };
  }
}

/** A score outranks a failure, and one with a judge's later feedback outranks the same without. */
const worthOf = (cell: Cell | undefined): number =>
  !cell ? -2 : cell.score.status === 'scored' ? cell.score.evidence.length : cell.score.status === 'failed' ? -1 : 0;

async function mergeCells(tx: Writing, runId: string, { row, cells }: EntryOf<'cells'>, tally: Tally): Promise<void> {
  const stored: Cells = (await cellsIn(tx.objectStore('cells'), runId, row)) ?? {};
  const gained = Object.entries(cells).filter(([id, cell]) => worthOf(cell) > worthOf(stored[id]));
  if (gained.length) await putCells(tx, runId, row, { ...stored, ...Object.fromEntries(gained) });
  tally('scoredRows', !gained.length ? 'unchanged' : Object.keys(stored).length ? 'updated' : 'added');
}

async function mergeReview(tx: Writing, review: Review, roster: Roster, tally: Tally): Promise<void> {
  const stored = await tx.objectStore('reviews').get([review.runId, review.row, review.metric]);
  const merged = await takenIn(review, stored, roster);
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
  /** The scores of a new run that have yet to be written. */
  private packing?: { runId: string; pack: number; rows: ScoredRow[] };
  private readonly packed = new Set<string>();
  private writes: Promise<unknown>[] = [];
  private readonly tally: Tally = (kind, outcome, amount = 1) =>
    void (this.counts[outcome][kind] = (this.counts[outcome][kind] ?? 0) + amount);

  constructor(
    private readonly tx: Writing,
    private readonly roster: Roster,
  ) {}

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
    if (!isNew) return this.later(mergeCells(this.tx, id, entry, this.tally));
    this.tally('scoredRows', 'added');
    const [{ row, cells }, pack] = [entry, packOf(entry.row)];
    if (this.packing?.runId !== id || this.packing.pack !== pack) this.writePack();
    // A row that comes out of order must not replace its pack.
    if (this.packed.has(`${id} ${pack}`)) return this.later(putCells(this.tx, id, row, cells));
    (this.packing ??= { runId: id, pack, rows: [] }).rows.push({ row, cells });
  }

  private writePack(): void {
    if (!this.packing) return;
    const { runId, pack, rows } = this.packing;
    this.later(putPack(this.tx, runId, rows));
    this.packed.add(`${runId} ${pack}`);
    this.packing = undefined;
  }

  async add(entry: BundleEntry): Promise<unknown> {
    const { tx, roster, tally } = this;
    switch (entry.type) {
      case 'document':
        return this.documents.push(entry.document);
      case 'question':
        return this.questions.push(entry.question);
      case 'rubric':
        return mergeRubric(tx, entry.rubric, tally);
      case 'rule':
        return mergeRule(tx, entry.rule, tally);
      case 'testSet':
        return tally('testSets', await mergeTestSet(tx, entry.testSet));
      case 'dataset':
        return this.addDataset(entry.dataset);
      case 'row':
        return this.addRow(entry);
      case 'run':
        return this.homes.set(entry.run.id, await mergeRun(tx, entry.run, tally));
      case 'cells':
        return this.addCells(entry);
      case 'review':
        return mergeReview(tx, { ...entry.review, runId: this.homeOf(entry.review.runId).id }, roster, tally);
      case 'reviewer':
        return takeInReviewer(entry.reviewer, entry.isOwn, roster);
    }
  }

  async addReturned({ runId, rows }: Handout, reviews: readonly Review[]): Promise<void> {
    for (const review of reviews)
      await mergeReview(this.tx, { ...review, runId, row: at(rows, review.row) }, this.roster, this.tally);
  }

  /** Gives each run that is new here the returned files that came before it. */
  private async addWaitingReviews(): Promise<void> {
    for (const { id, handout } of await this.tx.objectStore('runs').getAll()) {
      if (handout?.isReturned && this.homes.get(handout.runId)?.isNew)
        await this.addReturned(handout, await this.tx.objectStore('reviews').getAll(under(id)));
    }
  }

  /** Waiting for the writes now and then bounds the memory that they hold. */
  async settle(): Promise<void> {
    await Promise.all(this.writes.splice(0));
  }

  async finish(): Promise<void> {
    this.writePack();
    const { documents: added } = await putInLab(this.tx, this.documents, []);
    this.tally('documents', 'added', added);
    this.tally('documents', 'unchanged', this.documents.length - added);
    await mergeQuestions(this.tx, this.questions, this.tally);
    await this.addWaitingReviews();
    // Reviews without a name were those of whoever used the browser, until they gave one.
    const nameless = await this.roster.inRole('nameless');
    if (nameless) await this.roster.filled('own', nameless);
    await this.roster.finish();
    await this.settle();
  }
}

/** The hand-out that a file is, as against a backup that holds one. */
function handoutIn(bundle: CheckedBundle): { handout: Handout; reviews: Review[] } | undefined {
  const [handout] = bundle.handouts;
  if (!handout || bundle.runIds.length > 1) return undefined;
  const entries = [...bundle.entries()];
  const isBackup = entries.filter(({ type }) => !['row', 'run', 'cells', 'review'].includes(type)).length > 1;
  const reviews = entries.flatMap((entry) => (entry.type === 'review' ? [entry.review] : []));
  return isBackup ? undefined : { handout, reviews };
}

/**
 * Merges a file's entries into the store, all or nothing. The reviews of a hand-out that has come back go into the run
 * that it was drawn from. If that is not here, they wait for it.
 */
export async function merge(bundle: CheckedBundle, onProgress: (share: number) => void): Promise<Merged> {
  const { handout, reviews = [] } = handoutIn(bundle) ?? {};
  const returned = reviews.length ? handout : undefined;
  async function mergeAll(tx: Writing): Promise<Merged> {
    const merger = new Merger(tx, await Roster.of(tx));
    const isHome = returned && (await tx.objectStore('runs').getKey(returned.runId));
    if (isHome) await merger.addReturned(returned, reviews);
    let done = 0;
    for (const entry of isHome ? [] : bundle.entries()) {
      const isWaiting = returned && entry.type === 'run';
      await merger.add(
        isWaiting ? { ...entry, run: { ...entry.run, handout: { ...returned, isReturned: true } } } : entry,
      );
      if (++done % ROWS_PER_WRITE) continue;
      await merger.settle();
      onProgress(done / bundle.count);
    }
    await merger.finish();
    return {
      runIds: isHome ? [returned.runId] : [...merger.homes.values()].map(({ id }) => id),
      counts: merger.counts,
    };
  }
  const merged = await holdingRuns(bundle.runIds, () => write(STORES, mergeAll));
  for (const about of ['lists', 'lab', 'reviewers'] as const) announce({ about });
  for (const runId of merged.runIds) announce({ about: 'results', runId });
  return merged;
}
