import { causesIn, gapsIn } from '../../analysis/causes';
import { conversationsIn, hasConversations } from '../../analysis/conversations';
import { fixesOf } from '../../analysis/fix-first';
import { agreementWith, peoplesLabels } from '../../analysis/reviews';
import { summariseRun, type Summary } from '../../analysis/summary';
import { tallyOf } from '../../analysis/tally';
import { verdictsOf } from '../../analysis/verdict';
import { leading } from '../../analysis/wording';
import { opinionOf, type Opinion, type Review } from '../../core/review';
import type { Reviewer } from '../../core/reviewer';
import type { Dataset, Run } from '../../core/run';
import type { Preview } from '../../core/sample';
import type { Briefs } from '../../core/score';
import { isComplete } from '../../evaluation/runner';
import { getPreviews } from '../../storage/datasets';
import { listen } from '../../storage/tab-messages';
import { changedReview, changeReviews, getReviews, type ReviewChange } from '../../storage/reviews';
import { getAllBriefs } from '../../storage/runs';
import { library } from '../app/library.svelte';
import { reviewers } from '../review/reviewers.svelte';

/** A redraw takes a core from the models, whose threads then wait for each other. */
const REDRAW_MS = 2000;

/** A run's values, kept current while any tab works on it. */
export class Results {
  previews = $state.raw<Preview[]>([]);
  rows = $state.raw<Briefs[]>([]);
  reviews = $state.raw<Review[]>([]);
  private arrived = new Map<number, Briefs>();
  /** While the store is being read, arrivals wait: what was read may be older than they are. */
  private reads = 0;
  /** Counts this tab's own changes to reviews. What was read before the latest was stored is out of date. */
  private edits = { begun: 0, ended: 0 };
  private timer?: ReturnType<typeof setTimeout>;

  readonly run: Run = $derived.by(() => library.run(this.first.id) ?? this.first);
  readonly summaries = $derived(summariseRun(this.rows, this.run.setup, this.previews));
  /** The rows of each conversation; none if no conversation has a second turn. */
  readonly conversations = $derived(hasConversations(this.previews) ? conversationsIn(this.previews) : []);
  readonly lead = $derived(leading(this.summaries));
  readonly verdicts = $derived(verdictsOf(this.rows, this.run.setup));
  readonly tally = $derived(tallyOf(this.rows, this.run.setup, this.previews));
  readonly causes = $derived(causesIn(this.verdicts));
  readonly gaps = $derived(gapsIn(this.verdicts, this.previews));
  readonly fixes = $derived(fixesOf(this.run.topics ?? [], this.verdicts, this.previews));
  readonly done = $derived(this.rows.reduce((count, briefs) => count + Number(isComplete(briefs, this.run)), 0));

  constructor(
    private readonly first: Run,
    readonly dataset: Dataset,
  ) {}

  async load(): Promise<void> {
    [this.previews] = await Promise.all([getPreviews(this.dataset.id), this.readResults(), reviewers.loading]);
  }

  private async readResults(): Promise<void> {
    this.reads++;
    [this.rows, this.reviews] = await Promise.all([
      getAllBriefs(this.run.id, this.dataset.rowCount),
      getReviews(this.run.id),
    ]).finally(() => this.reads--);
    this.takeArrivals();
  }

  private takeArrivals(): void {
    if (this.reads || !this.arrived.size) return;
    this.rows = this.rows.map((briefs, row) => this.arrived.get(row) ?? briefs);
    this.arrived.clear();
  }

  private redrawWhileArriving(): void {
    this.timer = undefined;
    if (this.reads || !this.arrived.size) return;
    this.takeArrivals();
    // Summing up takes time in proportion to the rows, so a large run is redrawn less often.
    this.timer = setTimeout(() => this.redrawWhileArriving(), Math.max(REDRAW_MS, this.rows.length / 30));
  }

  /** Gives the function that stops it. */
  follow(): () => void {
    return listen((message) => {
      // The run may have stopped, and then its last results are due now.
      if (message.about === 'lists') return this.takeArrivals();
      if (message.about === 'reviewers') return void this.readReviews();
      if (!('runId' in message) || message.runId !== this.first.id) return;
      if (message.about !== 'row') return void (message.about === 'results' ? this.readResults() : this.readReviews());
      this.arrived.set(message.row, message.briefs);
      if (!this.timer) this.redrawWhileArriving();
    });
  }

  summaryOf(id: string | undefined): Summary {
    return this.summaries.find(({ metric }) => metric.id === id) ?? (this.lead as Summary);
  }

  /** The score that says most of a row: the first that flags it, or that shows why it declines. */
  summaryFor(row: number): Summary {
    const { flaggedBy = [], passedBy = [], declines } = this.verdicts[row] ?? {};
    return this.summaryOf(flaggedBy[0] ?? (declines ? 'declined' : passedBy[0]));
  }

  agreementOn(summary: Summary) {
    const { labels, from } = peoplesLabels(this.reviews, summary.metric, this.dataset, this.previews);
    return { agreement: agreementWith(labels, this.rows, summary, this.reviews), from };
  }

  reviewOf(row: number, metric: string): Review | undefined {
    return this.reviews.find((review) => review.row === row && review.metric === metric);
  }

  /** Whose reviews are given here: a handout's reviewer, or else whoever uses this browser. */
  get reviewer(): Reviewer {
    return this.run.handout ? reviewers.present(this.run.handout.reviewer) : reviewers.own;
  }

  ownOpinionOf(row: number, metric: string): Opinion | undefined {
    return opinionOf(this.reviewOf(row, metric), this.reviewer);
  }

  private async readReviews(): Promise<void> {
    const { ended } = this.edits;
    const stored = await getReviews(this.run.id);
    if (ended === this.edits.begun) this.reviews = stored;
  }

  review(row: number, metric: string, change: ReviewChange): Promise<void> {
    return this.reviewAll([{ row, metric, change }]);
  }

  /** Shows the changes at once, and then what was stored. */
  async reviewAll(changes: readonly { row: number; metric: string; change: ReviewChange }[]): Promise<void> {
    const runId = this.run.id;
    for (const { row, metric, change } of changes) {
      const earlier = this.reviewOf(row, metric);
      const changed = changedReview({ runId, row, metric }, earlier, change, this.reviewer);
      this.reviews = [...this.reviews.filter((one) => one !== earlier), changed];
    }
    this.edits.begun++;
    try {
      await changeReviews(runId, changes, reviewers.own);
    } finally {
      this.edits.ended++;
      await this.readReviews();
    }
  }
}
